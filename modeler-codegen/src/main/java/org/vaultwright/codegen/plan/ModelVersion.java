package org.vaultwright.codegen.plan;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;

/**
 * The version of a model that its tables were last made for. An exported script changes no table's shape, so
 * it must be able to tell that it has been handed the tables of another version.
 */
public record ModelVersion(ResolvedModel model) {
    private static final Name FACT = Name.of("model_version");

    /** Adds the step that notes it, if it has changed. After a run of a part, the tables may be of two versions. */
    void note(ModelPlanning planning, boolean isWhole) {
        if (!isIn(planning.state())
                && (isWhole || planning.state().fact(owner(), FACT).isPresent())) {
            Statement note = noting(planning, planning.dialect().text(isWhole ? value() : "mixed"));
            planning.add(
                    Phase.FINISH, "Record the model's version", null, new StepAction.Execute(List.of(note)), List.of());
        }
    }

    public Statement noting(ModelPlanning planning, String value) {
        return new LoadMetadata(planning).note(owner(), FACT, value);
    }

    /** A scalar subquery. */
    public String noted(ModelPlanning planning) {
        return new LoadMetadata(planning).latest(owner(), FACT);
    }

    public boolean isIn(SchemaState state) {
        return state.fact(owner(), FACT).filter(value()::equals).isPresent();
    }

    /** Whether the tables were last made for another version. */
    public boolean hasChangedSince(SchemaState state) {
        return state.fact(owner(), FACT).isPresent() && !isIn(state);
    }

    /** No layout, description, path or engine is part of it. */
    public String value() {
        List<@Nullable Object> parts = new ArrayList<>();
        if (model instanceof ResolvedVault vault) {
            parts.add(List.of(
                    vault.model().hashing(),
                    vault.model().columns(),
                    vault.model().external()));
            for (ResolvedSource source : vault.sources()) {
                parts.add(Arrays.asList(source.card().orderBy(), source.isDated(), typedColumns(source)));
            }
        }
        for (Table table : model.tables()) {
            parts.add(List.of(
                    table.card().cardKind(),
                    table.card(),
                    table instanceof ResolvedSqlTable ? List.of() : typedColumns(table)));
        }
        if (model instanceof ResolvedDimensional star) {
            parts.add(star.model().materialize());
        }
        // A view depends on all that lies below it.
        model.upstream().forEach(below -> parts.add(new ModelVersion(below).value()));
        return LoadMetadata.fingerprint(CanonicalSettings.of(parts));
    }

    private static List<TypedColumn> typedColumns(ResolvedCard card) {
        return card.columns().stream()
                .map(column -> TypedColumn.of(column.name(), column.type()))
                .sorted(comparing(TypedColumn::name))
                .toList();
    }

    private Name owner() {
        return Name.of(ModelPaths.between(Project.SETTINGS_FILE, model.file()));
    }
}
