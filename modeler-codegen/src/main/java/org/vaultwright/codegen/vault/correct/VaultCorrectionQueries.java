package org.vaultwright.codegen.vault.correct;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.SourceReading;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.define.ExistingVaultTable;
import org.vaultwright.codegen.vault.define.SideTableDdl;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.delivery.ErasedKeys;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.CorrectionQueries;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SourceQuestion;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** The queries of one vault. Each reads only tables that are stored already. */
public record VaultCorrectionQueries(ModelPlanning planning) implements CorrectionQueries {
    @Override
    public String runsWithRows() {
        List<String> runs = new ArrayList<>(List.of("select 0 as run_id"));
        for (VaultTable table : vault().tables()) {
            Optional<Name> log = stored(table, SideTableDdl::logOf);
            if (hasRunId(table)) {
                stored(table, name -> name)
                        .ifPresent(name -> runs.add("select distinct run_id from " + planning.table(name)));
            } else if (log.isPresent()) {
                runs.add("select distinct vw_run from " + planning.table(log.get()));
            }
            // Any run of an earlier release may have changed a table that it kept no log of.
            if (!hasRunId(table) && VaultTableDefinition.isLoaded(planning.state(), table)) {
                String since = new ExistingVaultTable(planning.state(), table)
                        .fact(VaultTableDefinition.LOGGED_SINCE)
                        .map(run -> " and run_id <= " + Long.parseLong(run))
                        .orElse(log.isPresent() ? " and false" : "");
                runs.add("select run_id from " + planning.table(SchemaState.RUNS) + " where began_loading" + since);
            }
        }
        return Sql.unionAll(runs);
    }

    @Override
    public Optional<String> firstLoadDate(ResolvedSource source) {
        Dialect dialect = planning.dialect();
        List<String> dates = new ArrayList<>();
        planning.state().deliveriesOf(source.name()).stream()
                .filter(delivery -> !delivery.isLeftOut())
                .flatMap(delivery -> Stream.ofNullable(delivery.first()))
                .min(Comparator.naturalOrder())
                .ifPresent(first -> dates.add("select " + dialect.timestamp(first) + " as vw_first"));
        for (VaultTable table : vault().readersOf(source)) {
            Optional<Name> log = stored(table, SideTableDdl::logOf);
            Column date = table instanceof SnapshotTable snapshot
                    ? snapshot.span().from()
                    : table.conventions().loadDate();
            if (log.isPresent()) {
                dates.add("select min(vw_load_ts) as vw_first from " + planning.table(log.get()));
            } else if (table.sources().size() == 1) {
                stored(table, name -> name)
                        .ifPresent(name -> dates.add("select min(%s) as vw_first from %s%s"
                                .formatted(
                                        dialect.name(date.name()),
                                        planning.table(name),
                                        hasRunId(table) ? " where run_id <> 0" : "")));
            }
        }
        return dates.isEmpty()
                ? Optional.empty()
                : Optional.of("select min(vw_first) from (\n" + Sql.unionAll(dates) + "\n) dates");
    }

    @Override
    public Optional<SourceQuestion> datesOfDeliveries(ResolvedSource source) {
        return SourceReading.datesQuery(planning, source);
    }

    @Override
    public String heldKeys(HubTable hub, List<String> hashKeys) {
        Dialect dialect = planning.dialect();
        List<String> held = new ArrayList<>(List.of("select " + dialect.nullOf(DataType.TEXT) + " as vw_key"));
        Stream.of(stored(hub, name -> name), stored(hub, SideTableDdl::asideOf))
                .flatMap(Optional::stream)
                .forEach(name ->
                        held.add("select " + dialect.name(hub.hashKey().name()) + " from " + planning.table(name)));
        HashKeys keys = new HashKeys(dialect, hub.conventions().hashing());
        for (PersonalColumns mark : new PersonalData(vault()).marks()) {
            if (mark.hub().id().equals(hub.id()) && mark.route() instanceof PersonalColumns.BusinessKey key) {
                String hash = keys.of(key.parts().stream()
                        .map(part -> new HashKeys.Part(
                                dialect.name(part.name()),
                                part.column().type(),
                                hub.card().caseSensitive()))
                        .toList());
                stored(mark.table(), name -> name)
                        .ifPresent(name -> held.add("select " + hash + " from " + planning.table(name)));
            }
        }
        return "select distinct vw_key from (\n" + Sql.unionAll(held) + "\n) held where vw_key in ("
                + literals(hashKeys) + ")";
    }

    @Override
    public Optional<String> erasedKeys(HubTable hub, List<String> hashKeys) {
        return Optional.of("select hash_key from %s where hub = %s and lifted_at is null and hash_key in (%s)"
                        .formatted(
                                planning.table(SchemaState.ERASED),
                                new ErasedKeys(planning).name(hub),
                                literals(hashKeys)))
                .filter(query -> planning.state().hasErasures());
    }

    /** The table or one of its side tables, under the latest of its names that the database has. */
    private Optional<Name> stored(VaultTable table, UnaryOperator<Name> naming) {
        return table.card().names().stream()
                .map(naming)
                .filter(name -> planning.state().table(name).isPresent())
                .reduce((older, newer) -> newer);
    }

    private boolean hasRunId(VaultTable table) {
        return new VaultTableSql(planning, table).hashKey().isPresent();
    }

    private String literals(List<String> texts) {
        return texts.stream().map(planning.dialect()::text).collect(joining(", "));
    }

    private ResolvedVault vault() {
        return (ResolvedVault) planning.model();
    }
}
