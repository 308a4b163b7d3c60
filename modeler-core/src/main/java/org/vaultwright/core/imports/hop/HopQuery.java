package org.vaultwright.core.imports.hop;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlToken;

/** What the SQL that fills one of Hop's dimensions or facts gives away of the vault. It is searched, not parsed. */
record HopQuery(SqlCode code) {
    static HopQuery of(HopTable table) {
        return new HopQuery(SqlCode.of(table.node().child("sourceSql").peek()));
    }

    /** A column that one of some tables has. */
    record Held(Table table, Column column) {
        Name qualified() {
            return table.name().plus("." + column.name());
        }
    }

    boolean names(Table table) {
        return code.indexes().anyMatch(index -> isAt(index, table.name()));
    }

    /** Those that it names come first. */
    <T extends Table> Stream<T> namedFirst(List<T> candidates) {
        return candidates.stream().sorted(comparing(each -> !names(each)));
    }

    /** The column behind one of its fields: that which it selects as the field, or else one of the same name. */
    Optional<Held> column(Name field, List<? extends Table> holders) {
        Optional<Integer> selected = code.indexes()
                .filter(index -> isAt(index, field)
                        && (code.at(index + 1).is(",") || code.at(index + 1).is("from")))
                .map(index -> code.at(index - 1).is("as") ? index - 2 : index)
                .filter(this::isSelectedAsItIs)
                .boxed()
                .findFirst();
        Name name = selected.map(this::nameAt).orElse(field);
        Optional<Name> alias =
                selected.filter(index -> code.at(index - 1).is(".")).map(index -> nameAt(index - 2));
        return holders.stream()
                .sorted(comparing(
                        table -> alias.filter(each -> isAliasOf(each, table)).isEmpty()))
                .flatMap(table -> Named.find(table.columns(), name).map(column -> new Held(table, column)).stream())
                .findFirst();
    }

    /** Whether the token is a column that is selected with no expression around it. */
    private boolean isSelectedAsItIs(int index) {
        SqlToken before = code.at(code.at(index - 1).is(".") ? index - 3 : index - 1);
        return code.at(index).isName() && (before.is("select") || before.is(","));
    }

    private boolean isAliasOf(Name alias, Table table) {
        return table.name().equals(alias)
                || code.indexes()
                        .anyMatch(index -> isAt(index, table.name())
                                && isAt(code.at(index + 1).is("as") ? index + 2 : index + 1, alias));
    }

    private boolean isAt(int index, Name name) {
        return (code.at(index).isName() || code.at(index).kind() == SqlToken.Kind.REF)
                && nameAt(index).equals(name);
    }

    private Name nameAt(int index) {
        return Name.of(code.at(index).name());
    }
}
