package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.TableSetup;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.Table;

/**
 * A table to be kept in the model's schema.
 *
 * @param card the card whose table it is; null for one of the product's own
 * @param about the card that messages name
 * @param formerly oldest first
 * @param lookUp the columns by which loads find its rows
 */
record TableShape(
        @Nullable Table card,
        ResolvedCard about,
        Name name,
        List<Name> formerly,
        List<Column> columns,
        List<Name> lookUp) {

    static final Name CLUSTERING = Name.of("cluster_by");

    static TableShape of(Table table, List<Name> lookUp) {
        return new TableShape(table, table, table.name(), table.card().options().formerly(), table.columns(), lookUp);
    }

    /** Where a new shape is built while readers still see the old one. */
    Name aside() {
        return ModelPlanning.ownName("new", name);
    }

    /** What it gets once it stands under its own name. */
    List<Statement> setUp(ModelPlanning planning) {
        List<String> sql = new ArrayList<>();
        if (!lookUp.isEmpty()) {
            sql.addAll(planning.dialect().index(planning.model().home().schema(), name, lookUp));
        }
        if (card != null) {
            sql.addAll(new TableSetup(planning, card).statements());
        }
        Stream<Statement> note = clustering().isEmpty() ? Stream.empty() : Stream.of(noteClustering(planning));
        return Stream.concat(sql.stream().map(Statement::of), note).toList();
    }

    String clustering() {
        return card == null
                ? ""
                : card.card().options().clusterBy().stream().map(Name::folded).collect(joining(","));
    }

    Statement noteClustering(ModelPlanning planning) {
        return new LoadMetadata(planning)
                .note(name, CLUSTERING, planning.dialect().text(clustering()));
    }
}
