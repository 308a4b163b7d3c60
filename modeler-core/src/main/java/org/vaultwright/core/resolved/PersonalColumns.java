package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.value.Name;

/** Columns of one table that describe the persons of one hub, and how a row leads to its person. */
public record PersonalColumns(VaultTable table, List<Column> columns, HubTable hub, Route route) {
    public sealed interface Route {}

    /** The table's hash key is the person's. */
    public record OwnKey() implements Route {}

    /** The table's key is the person's business key. */
    public record BusinessKey(List<LoadedColumn> parts) implements Route {}

    /** The person is at an end of a link: the table's own, its parent, or one that its parent is an end of. */
    public record LinkEnd(LinkTable link, LinkTable.End end) implements Route {}

    /** The columns of a source that fill these. */
    public List<Name> filledFrom(ResolvedSource source) {
        return columns.stream().flatMap(source::columnsFilling).distinct().toList();
    }
}
