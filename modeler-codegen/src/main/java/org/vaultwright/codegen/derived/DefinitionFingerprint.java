package org.vaultwright.codegen.derived;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CalculatedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.Timeline;

/** What decides a derived table's rows, in no engine's words. The table is rebuilt when its fingerprint changes. */
public final class DefinitionFingerprint {
    private final StringBuilder text = new StringBuilder();

    /** Adds some single values. {@code StoredFingerprintsTest} pins the result, since users' databases hold it. */
    public DefinitionFingerprint and(@Nullable Object... parts) {
        for (Object part : parts) {
            String spelled = part instanceof Name name ? name.folded() : String.valueOf(part);
            text.append(spelled.length()).append(':').append(spelled);
        }
        text.append('\n');
        return this;
    }

    public DefinitionFingerprint columns(List<Column> columns) {
        columns.forEach(column -> and(column.name(), column.type()));
        return this;
    }

    public DefinitionFingerprint calculations(List<CalculatedColumn> calculations) {
        calculations.forEach(each -> and(each.column().name(), each.sql().strip()));
        return this;
    }

    public DefinitionFingerprint timeline(Timeline timeline) {
        for (Timeline.Input input : timeline.inputs()) {
            SatelliteTable deletedBy = input.deletedBy();
            and(input.name(), input.indicator(), input.effective().name(), deletedBy == null ? null : deletedBy.name());
            input.windows().stream()
                    .map(window -> window.from() + "/" + window.to())
                    .sorted()
                    .forEach(this::and);
        }
        for (Timeline.Target target : timeline.targets()) {
            and(target.name(), target.isRanked());
            target.candidates()
                    .forEach(each -> and(each.input().name(), each.column().name(), each.nulls()));
        }
        IdentityMapTable map = timeline.identityMap();
        return and(map == null ? null : map.card().unmapped());
    }

    /** Adds the shapes of these tables and of all below them, on which a view or a {@code select *} depends. */
    public DefinitionFingerprint shapesOf(List<Table> tables) {
        for (Table table : TableLists.withUpstream(tables)) {
            and(table.home().schema(), table.name());
            if (table instanceof ResolvedSqlTable query) {
                and(query.card().materialize(), query.sql().text().strip());
            } else {
                columns(table.columns());
            }
        }
        return this;
    }

    String value() {
        return LoadMetadata.fingerprint(text.toString());
    }
}
