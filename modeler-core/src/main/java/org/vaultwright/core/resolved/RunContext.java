package org.vaultwright.core.resolved;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;

/**
 * What a project's meaning depends on besides its files.
 *
 * @param root the project's absolute folder
 * @param variables the process's environment
 * @param discovered the columns that a look at a source, or at a stored table, has found
 */
public record RunContext(
        Path root,
        @Nullable Name environment,
        Map<String, String> variables,
        Map<CardId, List<TypedColumn>> discovered) {
    public static RunContext at(Path root) {
        return new RunContext(root.toAbsolutePath().normalize(), null, System.getenv(), Map.of());
    }

    public RunContext in(@Nullable Name chosen) {
        return new RunContext(root, chosen, variables, discovered);
    }

    public RunContext withVariables(Map<String, String> values) {
        return new RunContext(root, environment, values, discovered);
    }

    public RunContext knowing(Map<CardId, List<TypedColumn>> columns) {
        return new RunContext(root, environment, variables, columns);
    }

    public List<TypedColumn> columnsOf(CardId card) {
        return discovered.getOrDefault(card, List.of());
    }

    /** Leaves the variables out, since they hold secrets. */
    @Override
    public String toString() {
        return root.toString();
    }
}
