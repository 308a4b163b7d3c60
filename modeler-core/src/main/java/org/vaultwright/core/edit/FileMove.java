package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.QualifiedNames;

/** Moves a model file, and rewrites the paths that lead to it and from it. */
record FileMove(Path from, Path to) {
    /** A file pattern: its plain folders, and the rest from the first part with a wildcard or a variable. */
    private static final Pattern FOLDERS = Pattern.compile("((?:[^*?\\[{$]*[/\\\\])?)(.*)", Pattern.DOTALL);

    private static final Pattern NOT_RELATIVE = Pattern.compile("^$|^[/\\\\]|^\\$\\{|^\\w+:");

    Project in(Project project) {
        Model moving = new RelatedModels(project, from).model();
        if (!Layer.of(to).equals(Optional.of(moving.layer()))) {
            throw new RefusedEdit(
                    "The name of " + to + " must end in " + moving.layer().extension() + ".");
        }
        if (!to.equals(from) && project.model(to).isPresent()) {
            throw new RefusedEdit(to + " exists already. Choose another name.");
        }
        RelatedModels.requireReadable(project, path -> true);
        Project changed = RelatedModels.changeAll(requalified(project, moving), this::withPaths);
        ProjectSettings settings = changed.settings();
        return changed.withFiles(
                        ListCopies.without(changed.files(), file -> file.path().equals(from)))
                .withModel(to, changed.model(from).orElseThrow())
                .withSettings(settings.withGroups(ListCopies.each(
                        settings.groups(),
                        group -> group.withModels(
                                ListCopies.each(group.models(), text -> model(Project.SETTINGS_FILE, text))))));
    }

    /** Where a card is written {@code model.card}, the model goes by its file's name. */
    private Project requalified(Project project, Model moving) {
        Project changed = new RelatedModels(project, from).change((path, model) -> {
            Model followed = model;
            for (Card card : path.equals(from) ? List.<Card>of() : moving.cards()) {
                followed = new CardChange(
                                card.cardKind(),
                                QualifiedNames.of(from, card.name()),
                                QualifiedNames.of(to, card.name()))
                        .in(followed);
            }
            return followed;
        });
        return moving instanceof VaultModel ? EnvironmentChange.model(changed, from, to) : changed;
    }

    private Model withPaths(Path holder, Model stated) {
        Model model = stated.using(ListCopies.each(stated.uses(), text -> model(holder, text)));
        if (model instanceof BusinessModel business) {
            return business.withVault(ListCopies.each(business.vault(), text -> model(holder, text)));
        }
        if (model instanceof DimensionalModel marts) {
            return marts.withVault(model(holder, marts.vault()))
                    .withBusinessVault(model(holder, marts.businessVault()));
        }
        VaultModel vault = (VaultModel) model;
        return holder.equals(from)
                ? vault.withSources(ListCopies.each(vault.sources(), source -> source.withFile(data(source.file()))))
                : vault;
    }

    private String model(Path holder, String text) {
        return ModelPaths.from(holder, text)
                .filter(target -> !NOT_RELATIVE.matcher(text).find()
                        && (target.equals(from) || (holder.equals(from) && changesFolder())))
                .map(target -> ModelPaths.between(holder.equals(from) ? to : holder, target.equals(from) ? to : target))
                .orElse(text);
    }

    private String data(String pattern) {
        Matcher parts = FOLDERS.matcher(pattern);
        if (!changesFolder() || NOT_RELATIVE.matcher(pattern).find() || !parts.matches()) {
            return pattern;
        }
        // A stand-in for the rest, which may not be a valid path.
        return ModelPaths.from(from, parts.group(1) + "_")
                .map(target -> ModelPaths.between(to, target))
                .map(moved -> moved.substring(0, moved.length() - 1) + parts.group(2))
                .orElse(pattern);
    }

    private boolean changesFolder() {
        return !Objects.equals(from.getParent(), to.getParent());
    }
}
