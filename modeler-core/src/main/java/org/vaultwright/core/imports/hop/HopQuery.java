package org.vaultwright.core.imports.hop;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.Table;

/** What the SQL that fills one of Hop's dimensions or facts gives away of the vault. It is searched, not parsed. */
record HopQuery(String sql) {
    static HopQuery of(HopTable table) {
        return new HopQuery(table.node().child("sourceSql").peek());
    }

    /** A column that one of some tables has. */
    record Held(Table table, Column column) {
        Name qualified() {
            return table.name().plus("." + column.name());
        }
    }

    boolean names(Table table) {
        return find("\\b" + Pattern.quote(table.name().text()) + "\\b").isPresent();
    }

    /** Those that it names come first. */
    <T extends Table> Stream<T> namedFirst(List<T> candidates) {
        return candidates.stream().sorted(comparing(each -> !names(each)));
    }

    /** The column behind one of its fields: that which it selects as the field, or else one of the same name. */
    Optional<Held> column(Name field, List<? extends Table> holders) {
        Optional<Matcher> selected = find("(?:\\bselect|,)\\s*(?:(\\w+)\\.)?(?:(\\w+)\\s+as\\s+)?"
                + Pattern.quote(field.text()) + "\\s*(?:,|\\bfrom\\b)");
        Name name = selected.map(item -> item.group(2)).map(Name::of).orElse(field);
        Optional<String> alias = selected.map(item -> item.group(1));
        return holders.stream()
                .sorted(comparing(
                        table -> alias.filter(each -> isAliasOf(each, table)).isEmpty()))
                .flatMap(table -> Named.find(table.columns(), name).map(column -> new Held(table, column)).stream())
                .findFirst();
    }

    private boolean isAliasOf(String alias, Table table) {
        return table.name().equals(Name.of(alias))
                || find("\\b" + Pattern.quote(table.name().text()) + "\\s+(?:as\\s+)?" + alias + "\\b")
                        .isPresent();
    }

    private Optional<Matcher> find(String regex) {
        return Optional.of(Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(sql))
                .filter(Matcher::find);
    }
}
