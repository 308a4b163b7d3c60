package org.vaultwright.app.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.explain.BusinessKey;
import org.vaultwright.core.explain.ExplainedVersion;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.explain.InputHistory;
import org.vaultwright.core.explain.OfferedValue;
import org.vaultwright.core.explain.SurvivorshipDecision;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.run.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say where each value of a key's history comes from, and why the other inputs lost.",
        footer = {"  vaultwright explain customer_360 1042", "  vaultwright explain customer_360 1042 --at 2024-02-15"})
final class ExplainCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "An SCD2 table; as schema.table if two have its name.")
    Name table;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "KEY",
            description = "The parts of a business key, or a hash key.")
    List<String> key;

    @Option(names = "--at", paramLabel = "TIME", description = "Only the version in force then.")
    @Nullable
    Moment at;

    record Result(
            boolean ok,
            String table,
            List<String> key,
            List<String> durableKey,
            String hashKey,
            List<VersionEntry> versions,
            List<String> notes) {}

    record VersionEntry(
            List<String> key,
            String validFrom,
            @Nullable String validTo,
            String recordSource,
            List<ColumnEntry> columns) {}

    record ColumnEntry(String name, @Nullable String value, List<InputEntry> inputs) {}

    record InputEntry(
            String input,
            String column,
            @Nullable Integer rank,
            String outcome,
            String reason,
            @Nullable String value,
            @Nullable List<String> rowKey,
            @Nullable String effective,
            @Nullable String loaded) {}

    @Override
    boolean run() {
        Workspace workspace = workspace();
        Explanation explanation = workspace.explainer().explain(find(workspace.resolved()), key);
        List<VersionEntry> versions = Stream.concat(
                        entries(explanation.key(), explanation.beforeMapping()),
                        entries(explanation.durable(), explanation.versions()))
                .toList();
        if (json) {
            JsonPrinter.print(
                    out(),
                    new Result(
                            true,
                            explanation.table().text(),
                            explanation.key().parts(),
                            explanation.durable().parts(),
                            explanation.durable().hash(),
                            versions,
                            explanation.notes()));
            return true;
        }
        boolean merged = !explanation.key().equals(explanation.durable());
        say(explanation.table() + ", key " + explanation.key().label()
                + (merged ? ", merged into " + explanation.durable().label() : ""));
        explanation.notes().forEach(this::say);
        versions.forEach(this::print);
        if (versions.isEmpty()) {
            say(
                    at == null
                            ? "No input has a row in effect for this key, so it has no version."
                            : "No input has a row in effect for this key at " + at + ", so it has no version then.");
        }
        return true;
    }

    private CardId find(ResolvedProject project) {
        List<CardId> known = project.models().stream()
                .flatMap(model -> model.model().cards().stream()
                        .filter(Scd2.class::isInstance)
                        .map(card -> CardId.of(model.file(), card)))
                .toList();
        Function<CardId, Name> qualified =
                id -> project.model(id.file()).orElseThrow().home().schema().plus("." + id.key());
        List<CardId> found = known.stream()
                .filter(id -> id.key().equals(table) || qualified.apply(id).equals(table))
                .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        if (!project.project().unreadable().isEmpty()) {
            throw new Failure("%s can't be read. Run 'vaultwright check' to see why."
                    .formatted(project.project().unreadable().get(0)));
        }
        throw new Failure(
                found.isEmpty()
                        ? "There is no SCD2 table '%s'. The project has %s."
                                .formatted(
                                        table,
                                        known.isEmpty()
                                                ? "none"
                                                : known.stream()
                                                        .map(CardId::key)
                                                        .toList())
                        : "Several SCD2 tables are called %s. Choose from %s."
                                .formatted(table, found.stream().map(qualified).toList()));
    }

    private Stream<VersionEntry> entries(BusinessKey of, List<ExplainedVersion> versions) {
        return versions.stream()
                .filter(version -> at == null || version.contains(at))
                .map(version -> {
                    List<SurvivorshipDecision> decisions = at == null ? version.decisions() : version.decisionsAt(at);
                    List<ColumnEntry> columns = decisions.stream()
                            .map(decision -> new ColumnEntry(
                                    decision.target().text(),
                                    decision.value(),
                                    decision.claims().stream()
                                            .map(claim -> entry(decision, claim))
                                            .toList()))
                            .toList();
                    Moment to = version.to();
                    return new VersionEntry(
                            of.parts(),
                            version.from().inFull(),
                            to == null ? null : to.inFull(),
                            version.recordSource(),
                            columns);
                });
    }

    private static InputEntry entry(SurvivorshipDecision decision, OfferedValue claim) {
        Optional<InputHistory.Row> row = Optional.ofNullable(claim.row());
        return new InputEntry(
                claim.input().text(),
                claim.column().text(),
                claim.rank(),
                EnumSpelling.of(claim.outcome()),
                decision.reason(claim),
                claim.value(),
                row.map(each -> each.key().parts()).orElse(null),
                row.map(each -> each.effective().inFull()).orElse(null),
                row.map(each -> each.loaded().inFull()).orElse(null));
    }

    private void print(VersionEntry version) {
        out().println();
        say("From " + version.validFrom() + (version.validTo() == null ? " on" : " to " + version.validTo())
                + ", opened by " + version.recordSource());
        for (ColumnEntry column : version.columns()) {
            say("  " + column.name() + " = " + requireNonNullElse(column.value(), "NULL"));
            for (InputEntry input : column.inputs()) {
                String mark =
                        input.outcome().equals(EnumSpelling.of(OfferedValue.Outcome.WON)) ? "    won   " : "    lost  ";
                String rank = input.rank() == null ? "" : " (rank " + input.rank() + ")";
                String whose = input.rowKey() == null || input.rowKey().equals(version.key())
                        ? ""
                        : " of the key " + String.join(", ", input.rowKey());
                String loaded = Objects.equals(input.loaded(), input.effective()) ? "" : ", loaded " + input.loaded();
                String row = input.effective() == null
                        ? ""
                        : ": %s, in the row%s of %s%s"
                                .formatted(requireNonNullElse(input.value(), "NULL"), whose, input.effective(), loaded);
                say(mark + input.input() + "." + input.column() + rank + " " + input.reason() + row);
            }
        }
    }

    private void say(String line) {
        out().println(Terminal.printable(line));
    }
}
