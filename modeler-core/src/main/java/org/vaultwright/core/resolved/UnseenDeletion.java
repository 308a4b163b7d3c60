package org.vaultwright.core.resolved;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A source whose deletions don't reach a fact's measure, and the status satellite through which they would.
 *
 * @param holder the satellite or link that the source fills with the measure's values
 * @param isNew whether the vault has yet to gain that status satellite
 */
public record UnseenDeletion(ResolvedPick measure, VaultTable holder, Name source, Satellite status, boolean isNew) {
    /** One for each table and source. */
    public static List<UnseenDeletion> in(FactTable fact, ResolvedVault vault) {
        Set<List<Name>> seen = new HashSet<>();
        return fact.measures().stream()
                .filter(measure -> !fact.card().keepDeleted())
                .flatMap(measure -> holders(fact, measure)
                        .flatMap(holder -> vault.sourcesOf(holder).stream()
                                .filter(source -> source.isFull() || source.marksDeletions())
                                .flatMap(source -> of(measure, holder, source, vault).stream())))
                .filter(each -> seen.add(
                        List.of(each.measure().table().name(), each.holder().name(), each.source())))
                .toList();
    }

    private static Stream<? extends VaultTable> holders(FactTable fact, ResolvedPick measure) {
        if (measure.table() instanceof Scd2Table scd2) {
            // A calculation may be made of any input.
            Stream<Timeline.Input> inputs = Named.find(
                            scd2.timeline().targets(), measure.from().name())
                    .map(target -> target.candidates().stream().map(Timeline.Candidate::input))
                    .orElseGet(() -> scd2.timeline().inputs().stream());
            return TableLists.ofType(
                    SatelliteTable.class,
                    inputs.filter(input -> input.deletedBy() == null)
                            .map(Timeline.Input::history)
                            .toList())
                    .stream();
        }
        if (measure.table() instanceof LinkTable link) {
            // Where a link's satellites give measures too, it is they that decide.
            boolean decides = fact.measures().stream()
                    .filter(each -> each.route().names().equals(measure.route().names()))
                    .allMatch(each -> each.table() instanceof LinkTable);
            return Stream.of(link).filter(each -> decides);
        }
        return measure.table() instanceof SatelliteTable satellite ? Stream.of(satellite) : Stream.empty();
    }

    private static Optional<UnseenDeletion> of(
            ResolvedPick measure, VaultTable holder, ResolvedSource delivering, ResolvedVault vault) {
        Name source = delivering.name();
        HubOrLink parent = TableLists.subjectOf(holder).orElseThrow();
        List<SatelliteTable> statuses = vault.statusesOf(parent, delivering.id());
        // An SCD2 table heeds a status satellite only as a deletedBy. An ended relationship leaves the fact anyway.
        boolean isSeen = measure.table() instanceof Scd2Table
                ? statuses.stream().anyMatch(each -> each.kind() == Satellite.Kind.EFFECTIVITY)
                : !statuses.isEmpty();
        if (isSeen) {
            return Optional.empty();
        }
        if (!statuses.isEmpty()) {
            return Optional.of(
                    new UnseenDeletion(measure, holder, source, statuses.get(0).card(), false));
        }
        Name plain = Name.of("sts_" + parent.name().without("hub_", "lnk_"));
        Satellite status = Satellite.BLANK
                .withName(
                        parent.sources().size() > 1 || vault.model().card(plain).isPresent()
                                ? plain.plus("_" + source)
                                : plain)
                .withParent(parent.name())
                .withSource(source)
                .withKeys(
                        holder instanceof SatelliteTable satellite
                                ? satellite.card().keys()
                                : Satellite.Keys.BLANK)
                .withKind(Satellite.Kind.STATUS);
        return Optional.of(new UnseenDeletion(measure, holder, source, status, true));
    }
}
