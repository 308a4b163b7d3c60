package org.vaultwright.codegen.vault.define;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.source.FileKind;

/**
 * The columns of a table that hold values as the first release spelled them: a key with trailing zeros, a {@code real}
 * with a double's digits, an elapsed time as a day of 1900, JSON with its keys as they came. These keep the old rule, since the new one would give each
 * such value a second key or a version.
 */
public record OldSpellings(SchemaState state, VaultTable table) {
    static final Name FACT = Name.of("old_spellings");

    /** What {@link #search} finds, until a load has noted it. */
    private static final Name FOUND = Name.of("old_spellings_found");

    public List<Column> columns() {
        ExistingVaultTable present = new ExistingVaultTable(state, table);
        List<Name> names = Name.listOf(
                present.fact(FACT).or(() -> present.fact(FOUND)).orElse("").split("[\\[\\], ]+", -1));
        return table.columns().stream()
                .filter(column -> ExistingVaultTable.latestFirst(column.name(), column.formerly())
                        .anyMatch(names::contains))
                .toList();
    }

    /** The value of the fact. It is never empty, so that it is noted and the rows aren't searched again. */
    String noted() {
        return columns().stream().map(column -> column.name().folded()).toList().toString();
    }

    /** A query for them, where they have never been noted. */
    public Optional<String> search(ResolvedVault vault, Dialect dialect) {
        ExistingVaultTable present = new ExistingVaultTable(state, table);
        if (present.fact(FACT).isPresent()) {
            return Optional.empty();
        }
        List<String> found = table.columns().stream()
                .flatMap(column -> present.column(column).stream()
                        .flatMap(stored -> isOld(vault, dialect, column, stored)
                                .map(condition -> "case when count(case when %s then 1 end) > 0 then %s else '' end"
                                        .formatted(
                                                condition,
                                                dialect.text(stored.name().folded() + " ")))))
                .toList();
        return present.stored()
                .filter(stored -> !found.isEmpty())
                .map(stored -> "select %s, %s, %s from %s"
                        .formatted(
                                dialect.text(stored.name().folded()),
                                dialect.text(FOUND.folded()),
                                "concat(" + String.join(",\n", found) + ")",
                                dialect.table(table.home().schema(), stored.name())));
    }

    private Stream<String> isOld(ResolvedVault vault, Dialect dialect, Column column, StoredColumn stored) {
        String value = dialect.name(stored.name());
        List<ResolvedSource> sources = table.sources().stream()
                .map(vault::source)
                .filter(source -> source.columnsFilling(column).findAny().isPresent())
                .toList();
        boolean isText = DataType.TEXT.equals(stored.type());
        Stream.Builder<String> conditions = Stream.builder();
        if (isText && column.role() == Column.Role.KEY) {
            conditions.add(dialect.matches(value, "-?\\d+\\.\\d*0|-?\\d+(\\.\\d+)?[eE][+-]?\\d+"));
        }
        if (DataType.DOUBLE.equals(stored.type()) && !sources.isEmpty()) {
            String real = "cast(" + value + " as real)";
            conditions.add("case when abs(%1$s) between 1e-37 and 1e38 then %1$s = %2$s and %1$s <> %3$s end"
                    .formatted(
                            value,
                            dialect.cast(real, DataType.DOUBLE),
                            dialect.cast(dialect.cast(real, DataType.TEXT), DataType.DOUBLE)));
        }
        if ((isText || (stored.type() != null && stored.type().isTime()))
                && sources.stream().anyMatch(source -> mayRead(source, FileKind.WORKBOOK))) {
            conditions.add(dialect.matches(dialect.cast(value, DataType.TEXT), "(1899|190\\d)-\\d\\d-\\d\\d.*"));
        }
        if (isText && sources.stream().anyMatch(source -> mayRead(source, FileKind.JSON))) {
            conditions.add("left(%1$s, 1) in ('{', '[') and %1$s like '%%{\"%%,\"%%'".formatted(value));
        }
        return conditions.build();
    }

    private static boolean mayRead(ResolvedSource source, FileKind kind) {
        return source.location() instanceof ResolvedSource.InFiles files
                && (files.pattern().endsWith("*") || FileKind.of(files.pattern()) == kind);
    }
}
