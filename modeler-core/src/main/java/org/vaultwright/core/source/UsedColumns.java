package org.vaultwright.core.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.TableLists;

/** The delivered columns without which a source's rows couldn't be loaded again. A mere declaration is no use. */
public record UsedColumns(ResolvedVault vault, ResolvedSource source) {
    /** Those that the tables and the source's own rules read. */
    public Set<Name> all() {
        Source card = source.card();
        List<Name> read = new ArrayList<>(placing());
        vault.fedBy(source)
                .forEach(table ->
                        table.columns().stream().flatMap(source::columnsFilling).forEach(read::add));
        Stream.of(card.where(), card.deletion())
                .flatMap(sql -> SqlText.columnsIn(sql).stream())
                .forEach(read::add);
        read.addAll(card.dedupe().by());
        Stream.ofNullable(card.dedupe().keepHighest()).forEach(read::add);
        return SourceExpressions.deliveredBehind(card, read);
    }

    /** Without these a row would have no place in its history. */
    public Set<Name> placing() {
        Stream<@Nullable TypedColumn> updatedAt =
                TableLists.ofType(SnapshotTable.class, vault.readersOf(source)).stream()
                        .map(SnapshotTable::updatedAt);
        return SourceExpressions.deliveredBehind(
                source.card(),
                Stream.concat(Stream.of(source.loadDate(), source.orderBy(), source.recordSource()), updatedAt)
                        .filter(Objects::nonNull)
                        .map(TypedColumn::name)
                        .toList());
    }
}
