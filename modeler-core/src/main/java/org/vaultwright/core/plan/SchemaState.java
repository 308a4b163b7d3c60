package org.vaultwright.core.plan;

import static java.util.Comparator.comparing;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * What a model's schema holds before the run.
 *
 * @param exists whether the schema itself does
 * @param facts the latest value of each fact in {@code vw_facts}
 * @param replicatedWithoutIdentity the tables whose rows can't be changed, since replication couldn't tell them apart
 * @param hasRuns whether this model has ever run in the schema. A run that was refused doesn't count.
 * @param hasOpenRuns whether a run of any model in the schema is recorded as running
 * @param lastRunId the highest in the schema, or 0
 * @param lastRunTime that of this model's latest run that wrote rows and is in effect
 * @param unfinishedRuns this model's runs that began to load and didn't succeed, since the last that did
 * @param deliveries those of each of this model's sources, in the order in which they were loaded
 * @param hasErasures whether anyone was ever erased in the schema
 */
@RecordBuilder
public record SchemaState(
        boolean exists,
        Map<Name, StoredTable> tables,
        Map<FactKey, String> facts,
        Set<Name> replicatedWithoutIdentity,
        boolean hasRuns,
        boolean hasOpenRuns,
        long lastRunId,
        @Nullable Moment lastRunTime,
        Set<Long> unfinishedRuns,
        Map<Name, List<LoadedDelivery>> deliveries,
        boolean hasErasures)
        implements SchemaStateBuilder.With {
    public static final SchemaState EMPTY =
            new SchemaState(false, Map.of(), Map.of(), Set.of(), false, false, 0, null, Set.of(), Map.of(), false);

    public static final Name RUNS = Name.of("vw_runs");
    public static final Name FACTS = Name.of("vw_facts");
    public static final Name ERASED = Name.of("vw_erased");

    /** {@code readers} are the views that read it, directly or not, on an engine where they keep it from changing. */
    public record StoredTable(Name name, boolean isView, List<StoredColumn> columns, List<View> readers)
            implements Named {}

    /** A column; its type is null where the engine's has no counterpart among ours. */
    public record StoredColumn(Name name, @Nullable DataType type) implements Named {
        /** A name that only its exact spelling finds is in quotes already. */
        public String inSql(Function<Name, String> naming) {
            return name.text().startsWith("\"") ? name.text() : naming.apply(name);
        }
    }

    public record View(Name schema, Name name) {}

    public record FactKey(Name table, Name fact) {}

    public Optional<StoredTable> table(Name name) {
        return Optional.ofNullable(tables.get(name));
    }

    public List<LoadedDelivery> deliveriesOf(Name source) {
        return deliveries.getOrDefault(source, List.of());
    }

    /** Those of all sources, run by run. */
    public List<LoadedDelivery> allDeliveries() {
        return deliveries.values().stream()
                .flatMap(List::stream)
                .sorted(comparing(LoadedDelivery::number).thenComparing(LoadedDelivery::source))
                .toList();
    }

    public Optional<String> fact(Name table, Name fact) {
        return Optional.ofNullable(facts.get(new FactKey(table, fact)));
    }
}
