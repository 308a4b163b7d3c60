package org.vaultwright.codegen.vault.staging;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.define.ExistingVaultTable;
import org.vaultwright.codegen.vault.define.OldSpellings;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan.Notation;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.LoadedSourceTraits.Proof;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.VaultTable;

/** What a source's tables have noted of how it is spelled and of which columns it had. */
public record SourceTraitNotes(SchemaState state, ResolvedSource source) {
    public LoadedSourceTraits memory(List<VaultTable> readers) {
        return new LoadedSourceTraits(
                readers.stream()
                        .flatMap(table -> new OldSpellings(state, table).columns().stream())
                        .flatMap(source::columnsFilling)
                        .collect(toSet()),
                readers.stream()
                        .flatMap(table -> noted(table, fact()).stream())
                        .findFirst()
                        .map(SourceTraitNotes::parse)
                        .orElse(List.of()),
                readers.stream()
                        .flatMap(table -> VaultTableDefinition.comparedWhenLoaded(state, table).stream())
                        .flatMap(source::columnsFilling)
                        .collect(toSet()),
                readers.stream()
                        .filter(not(HubOrLink.class::isInstance))
                        .flatMap(table ->
                                noted(table, VaultTableDefinition.NEWEST_LOAD_DATE).flatMap(Moment::parse).stream())
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    /** Notes the source's latest proofs with a table's rows, if they have changed. */
    Optional<Statement> note(ModelPlanning planning, VaultTable table) {
        return planning.request()
                .inspection()
                .of(source)
                .map(shape -> shape.memory().proofs().stream()
                        .map(proof -> proof.subject() + " " + EnumSpelling.of(proof.notation()) + " "
                                + proof.since().inFull())
                        .collect(joining(", ")))
                .filter(proofs ->
                        !proofs.isEmpty() && !proofs.equals(noted(table, fact()).orElse("")))
                .map(proofs -> new LoadMetadata(planning)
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
        return new ExistingVaultTable(state, table).fact(fact);
    }

    private Name fact() {
        return Name.of("notations_of_" + source.name().folded());
    }
}
