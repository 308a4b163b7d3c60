package org.vaultwright.codegen.vault.load;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.Facts;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.vault.define.Definition;
import org.vaultwright.codegen.vault.define.OldSpellings;
import org.vaultwright.codegen.vault.define.PresentTable;
import org.vaultwright.core.model.Moment;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Spelling;
import org.vaultwright.core.plan.FileScan.Notation;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SourceMemory;
import org.vaultwright.core.plan.SourceMemory.Proof;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolve.KeyedTable;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.resolve.VaultTable;

/** What a source's tables have noted of how it is spelled and of which columns it had. */
public record SourceNotes(SchemaState state, ResolvedSource source) {
    public SourceMemory memory(List<VaultTable> readers) {
        return new SourceMemory(
                readers.stream()
                        .flatMap(table -> new OldSpellings(state, table).columns().stream())
                        .flatMap(source::columnsFilling)
                        .collect(toSet()),
                readers.stream()
                        .flatMap(table -> noted(table, fact()).stream())
                        .findFirst()
                        .map(SourceNotes::parse)
                        .orElse(List.of()),
                readers.stream()
                        .flatMap(table -> Definition.comparedWhenLoaded(state, table).stream())
                        .flatMap(source::columnsFilling)
                        .collect(toSet()),
                readers.stream()
                        .filter(not(KeyedTable.class::isInstance))
                        .flatMap(table -> noted(table, Definition.NEWEST_LOAD_DATE).flatMap(Moment::parse).stream())
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    /** Notes the source's latest proofs with a table's rows, if they have changed. */
    Optional<Statement> note(Planning planning, VaultTable table) {
        return planning.request()
                .inspection()
                .of(source)
                .map(shape -> shape.memory().proofs().stream()
                        .map(proof -> proof.subject() + " " + Spelling.of(proof.notation()) + " "
                                + proof.since().inFull())
                        .collect(joining(", ")))
                .filter(proofs ->
                        !proofs.isEmpty() && !proofs.equals(noted(table, fact()).orElse("")))
                .map(proofs -> new Facts(planning)
                        .note(table.name(), fact(), planning.dialect().text(proofs)));
    }

    private static List<Proof> parse(String noted) {
        return Stream.of(noted.split(", ", -1))
                .map(proof -> proof.split(" ", 3))
                .filter(parts -> parts.length == 3)
                .map(parts -> new Proof(
                        parts[0],
                        Notation.valueOf(parts[1].toUpperCase(Locale.ROOT).replace('-', '_')),
                        Moment.parse(parts[2]).orElseThrow()))
                .toList();
    }

    private Optional<String> noted(VaultTable table, Name fact) {
        return new PresentTable(state, table).fact(fact);
    }

    private Name fact() {
        return Name.of("notations_of_" + source.name().folded());
    }
}
