package org.vaultwright.codegen.export.script;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.ModelVersion;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.plan.TableOwnership;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.AddedColumnHistory;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedVault;

/** The guards by which a script refuses tables that weren't made for its version of a model. */
record VersionGuards(ModelPlanning planning, EngineCli client) {
    private static final String NOTHING_IN_THE_WAY = "See that no table is in the way";
    private static final String MIGRATE =
            "Run 'vaultwright update' on this database once, and export again with the same --env.";

    /** Creating is for a new database, and does no harm to one that is up to date. */
    ScriptedRun.Task beforeCreation() {
        Dialect dialect = planning.dialect();
        List<Name> claimed = planning.model().tables().stream()
                .flatMap(table -> table.claimedNames().stream())
                .toList();
        if (!client.hasInformationSchema()) {
            return new ScriptedRun.Task(
                    NOTHING_IN_THE_WAY + ": a view can't be given a name that is taken",
                    StepAction.Execute.of(claimed.stream()
                            .map(planning::table)
                            .flatMap(name ->
                                    Stream.of("create view " + name + " as select 1 as free", "drop view " + name))
                            .toList()));
        }
        Stream<String> names = claimed.stream().map(name -> dialect.text(name.folded()));
        String query = Sql.of("""
                select lower(table_name) as table_name from {tables}
                  and lower(table_name) in ({names})
                  and {noted} is distinct from {version}
                """)
                .with("tables", storedTables())
                .with("names", Sql.list(Stream.concat(names, Stream.of("''"))))
                .with("noted", modelVersion().noted(planning))
                .with("version", version())
                .toString();
        return guard(
                NOTHING_IN_THE_WAY,
                query,
                "The database has tables of %s that were not made for this version of it.",
                MIGRATE);
    }

    /** Another project may have a model of the same name and version. */
    ScriptedRun.Task noOtherOwner() {
        Dialect dialect = planning.dialect();
        Stream<String> names = planning.model().tables().stream()
                .map(table -> dialect.text(table.name().folded()));
        String query = Sql.of("""
                select table_name, fact_value as owned_by
                from (
                  select f.*, rank() over (partition by table_name order by run_id desc) as vw_age
                  from {facts} f
                  where fact = {fact} and table_name in ({names})) noted
                where vw_age = 1 and fact_value not in ('', {owner})
                """)
                .with("facts", planning.table(LoadMetadata.TABLE))
                .with("fact", dialect.text(TableOwnership.FACT.folded()))
                .with("names", Sql.list(Stream.concat(names, Stream.of("''"))))
                .with("owner", dialect.text(planning.ownership().owner()))
                .toString();
        return guard(
                "See that the tables are this model's",
                query,
                "Tables that %s needs belong to another model.",
                "Choose another schema, or run 'vaultwright update --adopt' once.");
    }

    ScriptedRun.Task afterCreation() {
        return new ScriptedRun.Task(
                "Record the model's version",
                new StepAction.Execute(List.of(modelVersion().noting(planning, version()))));
    }

    List<ScriptedRun.Task> beforeRun() {
        String missing =
                "select %s as missing_table\nwhere not exists (\n  select 1 from %s\n  and lower(table_name) = %1$s)"
                        .formatted(planning.dialect().text(LoadMetadata.TABLE.folded()), storedTables());
        String other =
                "select vw_version as stored_version from (select %s as vw_version) noted\nwhere vw_version is distinct from %s"
                        .formatted(modelVersion().noted(planning), version());
        List<ScriptedRun.Task> guards = new ArrayList<>();
        if (client.hasInformationSchema()) {
            guards.add(guard(
                    "See that the tables were created",
                    missing,
                    "The tables of %s have not been created.",
                    "Create them first, as the export's README says."));
        }
        if (!client.hasTransactions()) {
            guards.add(
                    guard(
                            "See that no run was cut off while it wrote",
                            new RunLog(planning).cutOffWhileLoading(),
                            "A run of %s was cut off, and may have left half of a step.",
                            "If it was a script's, restore the schema's tables to its started_at. If not, run 'vaultwright update'."));
        }
        guards.addAll(List.of(
                noOtherOwner(),
                guard(
                        "See that they fit this version of the model",
                        other,
                        "The tables of %s were made for another version of it than this export.",
                        MIGRATE)));
        if (planning.model() instanceof ResolvedVault vault && !vault.tables().isEmpty()) {
            guards.add(guard(
                    "See that their columns have the same past",
                    new AddedColumnHistory(vault, planning.state()).differing(planning),
                    "Tables of %s gained columns at other times than in the database that this export was made from.",
                    "Export again with the --env of this database."));
        }
        return guards;
    }

    private String storedTables() {
        return "information_schema.tables\nwhere table_catalog = current_database() and lower(table_schema) = "
                + planning.dialect().text(planning.model().home().schema().folded());
    }

    private ModelVersion modelVersion() {
        return new ModelVersion(planning.model());
    }

    private String version() {
        return planning.dialect().text(modelVersion().value());
    }

    private ScriptedRun.Task guard(String title, String query, String message, String advice) {
        return new ScriptedRun.Task(
                title,
                new StepAction.Guard(query, message.formatted(planning.model().file()), advice));
    }
}
