package org.vaultwright.core.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;

/** Models whose tables are joined lie in one database, and agree on all that their keys are made by. */
final class UsesCheck implements Check<ResolvedProject> {
    @Override
    public void examine(ResolvedProject project, Consumer<Finding> found) {
        for (ResolvedModel model : project.models()) {
            for (ResolvedModel used : model.used()) {
                differences(project, model, used)
                        .forEach(setting -> found.accept(Finding.error(
                                "MO007",
                                Place.of(model.file()).at("uses"),
                                "The model uses %s, so both must have the same %s. Change it in one of them.",
                                used.file(),
                                setting)));
            }
            if (model instanceof ResolvedBusiness business
                    && business.model().vault().size() > 1) {
                oneDatabase(project, business, found);
            }
            model.all(FactTable.class).forEach(fact -> boundedDates(fact, found));
        }
    }

    private static List<String> differences(ResolvedProject project, ResolvedModel model, ResolvedModel used) {
        List<String> settings = new ArrayList<>();
        BiConsumer<String, Boolean> require = (setting, holds) -> {
            if (!holds) {
                settings.add(setting);
            }
        };
        require.accept("database", inOneDatabase(project, model.home(), used.home()));
        if (model instanceof ResolvedVault own && used instanceof ResolvedVault other) {
            require.accept("'schema'", own.home().schema().equals(other.home().schema()));
            require.accept("'hashing'", hashAlike(own, other));
            require.accept(
                    "'columns'",
                    own.conventions().names().equals(other.conventions().names()));
            require.accept("'external'", own.isLoaded() == other.isLoaded());
        } else if (model instanceof ResolvedDimensional own
                && used instanceof ResolvedDimensional other
                && own.vaults() != null
                && other.vaults() != null) {
            require.accept("'hashing' in their vaults", hashAlike(own.vault(), other.vault()));
        }
        return settings;
    }

    private static boolean hashAlike(ResolvedVault one, ResolvedVault other) {
        Hashing first = one.conventions().hashing();
        Hashing second = other.conventions().hashing();
        return first.preset() == second.preset() && first.digest() == second.digest();
    }

    private static void oneDatabase(ResolvedProject project, ResolvedBusiness business, Consumer<Finding> found) {
        Stream.ofNullable(business.vault())
                .forEach(vault -> vault.tables().stream()
                        .map(Table::home)
                        .distinct()
                        .filter(home -> !inOneDatabase(project, vault.home(), home))
                        .forEach(home -> found.accept(Finding.error(
                                "MO007",
                                Place.of(business.file()).at("vault"),
                                "The model reads %s and %s, so both must have the same database. Change it in one of them.",
                                vault.file(),
                                home.file()))));
    }

    /** A connection that doesn't exist has a finding of its own. */
    private static boolean inOneDatabase(ResolvedProject project, ModelLocation one, ModelLocation other) {
        return project.connection(one.connection())
                .flatMap(first -> project.connection(other.connection()).map(first::isSameDatabaseAs))
                .orElse(true);
    }

    private static void boundedDates(FactTable fact, Consumer<Finding> found) {
        for (FactTable.Pointer pointer : fact.pointers()) {
            Dimension card = pointer.dimension().card();
            if (card.isOfDays()
                    && !pointer.dimension().home().equals(fact.home())
                    && (card.from() == null || card.to() == null)) {
                found.accept(Finding.error(
                        "MO009",
                        fact.place().at("dimensions").at(pointer.column().name()),
                        "%s takes its range from the facts of its own model, so it may lack the days of %s. Give it 'from' and 'to' in %s.",
                        card.name(),
                        fact.name(),
                        pointer.dimension().home().file()));
            }
        }
    }
}
