package org.vaultwright.codegen.plan;

import java.util.List;
import org.vaultwright.core.model.ModelPaths;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Project;
import org.vaultwright.core.plan.Action;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolve.QueryTable;
import org.vaultwright.core.resolve.Resolved;
import org.vaultwright.core.resolve.ResolvedDimensional;
import org.vaultwright.core.resolve.ResolvedModel;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.resolve.ResolvedVault;
import org.vaultwright.core.resolve.Table;

/**
 * The version of a model that its tables were last made for. An exported script changes no table's shape, so
 * it must be able to tell that it has been handed the tables of another version.
 */
public record Stamp(ResolvedModel model) {
    private static final Name FACT = Name.of("model_version");

    /** Adds the step that notes it, if it has changed. After a run of a part, the tables may be of two versions. */
    void note(Planning planning, boolean isWhole) {
        if (!isIn(planning.state())
                && (isWhole || planning.state().fact(owner(), FACT).isPresent())) {
            Statement note = noting(planning, planning.dialect().text(isWhole ? value() : "mixed"));
            planning.add(
                    Phase.FINISH, "Record the model's version", null, new Action.Execute(List.of(note)), List.of());
        }
    }

    public Statement noting(Planning planning, String value) {
        return new Facts(planning).note(owner(), FACT, value);
    }

    /** A scalar subquery. */
    public String noted(Planning planning) {
        return new Facts(planning).latest(owner(), FACT);
    }

    public boolean isIn(SchemaState state) {
        return state.fact(owner(), FACT).filter(value()::equals).isPresent();
    }

    /** No layout, path or engine is part of it. */
    public String value() {
        StringBuilder text = new StringBuilder();
        if (model instanceof ResolvedVault vault) {
            text.append(vault.conventions());
            for (ResolvedSource source : vault.sources()) {
                text.append(source.card().orderBy()).append(source.isDated());
                addTypes(source, text);
            }
        }
        for (Table table : model.tables()) {
            text.append(table.card().describedAs(""));
            if (!(table instanceof QueryTable)) {
                addTypes(table, text);
            }
        }
        if (model instanceof ResolvedDimensional star) {
            text.append(star.model().materialize());
        }
        // A view depends on all that lies below it.
        model.upstream().forEach(below -> text.append(new Stamp(below).value()));
        return Facts.fingerprint(text.toString());
    }

    private static void addTypes(Resolved card, StringBuilder text) {
        card.columns().stream()
                .map(column -> column.name().folded() + " " + column.type())
                .sorted()
                .forEach(text::append);
    }

    private Name owner() {
        return Name.of(ModelPaths.between(Project.SETTINGS_FILE, model.file()));
    }
}
