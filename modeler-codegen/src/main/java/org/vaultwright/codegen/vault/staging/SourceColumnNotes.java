package org.vaultwright.codegen.vault.staging;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.source.NewColumns;

/** The columns that a source had when it was last loaded, one a line in {@code vw_facts}. */
public record SourceColumnNotes(ModelPlanning planning, ResolvedSource source) {
    /** Warns of those that it has gained and that nothing reads, and gives what notes them. */
    public Optional<Statement> note() {
        Name owner =
                Name.of(ModelPaths.between(Project.SETTINGS_FILE, source.home().file()));
        Name fact = Name.of("columns of " + source.name().folded());
        Optional<List<Name>> noted = planning.state()
                .fact(owner, fact)
                .map(text -> text.lines().map(Name::of).toList());
        List<Name> gained =
                planning.request().inspection().of(source).map(SourceShape::columns).orElse(List.of()).stream()
                        .map(column -> Name.of(column.name().text().replaceAll("\\p{Cc}", " ")))
                        .filter(name -> !name.equals(Name.EMPTY)
                                && !noted.orElse(List.of()).contains(name))
                        .toList();
        if (gained.isEmpty() || !planning.knowsState() || planning.run().isScripted()) {
            return Optional.empty();
        }
        gained.stream()
                .filter(name ->
                        noted.isPresent() && Named.find(source.needs(), name).isEmpty())
                .forEach(name -> planning.report(NewColumns.finding(source, name)));
        // One that is missing today stays noted, so that it isn't new again when it comes back.
        String all = Stream.concat(noted.orElse(List.of()).stream(), gained.stream())
                .map(Name::text)
                .collect(joining("\n"));
        return Optional.of(
                new LoadMetadata(planning).note(owner, fact, planning.dialect().text(all)));
    }
}
