package org.vaultwright.app.export.docs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.codegen.export.lineage.Derivation;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CalculatedTable;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Column.Origin;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/**
 * The page of a table or a source.
 *
 * @param persons the columns that are marked as personal, each with the hub of its persons
 */
record CardPage(ResolvedCard card, ColumnLineage lineage, SiteLinks links, Map<Origin, Name> persons) {
    Html body() {
        CardKind kind = card.card().cardKind();
        return Html.of(
                """
                <p class="above"><a href="%s">%s</a> / %s</p>
                <h1>%s%s</h1>
                %s
                <dl class="facts">%s</dl>
                %s
                <h2>Columns</h2>
                %s
                """,
                links.page(card.home().file()),
                card.home().file(),
                KindLook.of(kind).word(),
                SiteLinks.icon(kind),
                card.name(),
                Html.unlessEmpty("<p class=\"lead\">%s</p>", card.card().description()),
                Html.all(facts()),
                Html.unlessEmpty("<h2>Query</h2><pre>%s</pre>", query().strip()),
                columns());
    }

    private Stream<Html> facts() {
        List<Html> facts = new ArrayList<>();
        if (card instanceof Table table) {
            facts.add(fact("Stored as", code(table.home().schema() + "." + table.name())));
            facts.add(fact("Connection", table.home().connection()));
            facts.add(fact("Comes with", Html.all(table.companions().stream().map(CardPage::code))));
        }
        // As the model file has them: a variable's value is not for the site's readers.
        if (card instanceof ResolvedSource source) {
            facts.add(fact("Files", code(source.card().file())));
            facts.add(fact("Table", code(source.card().table())));
            facts.add(fact("Connection", source.connection().orElse(Name.EMPTY)));
            facts.add(fact("Delivery", EnumSpelling.of(source.card().delivery())));
            facts.add(fact("Only where", code(source.card().where())));
        }
        if (card instanceof SatelliteTable satellite) {
            facts.add(fact("Kind", EnumSpelling.of(satellite.kind())));
        }
        if (card instanceof CalculatedTable table) {
            facts.add(fact("Only where", code(table.where())));
        }
        if (card instanceof FactTable fact) {
            facts.add(fact("Grain", links.to(fact.grain())));
            facts.add(fact(
                    "Deleted rows",
                    fact.deletions().isEmpty() ? "" : fact.card().keepDeleted() ? "kept" : "left out"));
            facts.add(fact(
                    "Dimensions",
                    Html.all(TableLists.distinct(fact.pointers().stream().map(FactTable.Pointer::dimension)).stream()
                            .map(links::to))));
        }
        facts.add(fact("Reads", Html.all(lineage.inputsOf(card).stream().map(links::to))));
        facts.add(fact("Read by", Html.all(lineage.readersOf(card).stream().map(links::to))));
        return facts.stream();
    }

    private static Html fact(String label, Object value) {
        return Html.unlessEmpty("<dt>" + label + "</dt><dd>%s</dd>", value);
    }

    private static Html code(Object text) {
        return Html.unlessEmpty("<code>%s</code>", text);
    }

    private String query() {
        if (card instanceof ResolvedSqlTable table) {
            return table.sql().text();
        }
        if (card instanceof ResolvedSourceQuery input) {
            return input.sql().text();
        }
        return card instanceof ResolvedSource source ? source.card().query() : "";
    }

    private Html columns() {
        List<Column> columns = lineage.columns(card);
        if (columns.isEmpty()) {
            return Html.of(
                    "<p class=\"muted\">Its columns are known once it has been built. Export again after an update.</p>");
        }
        return Html.of(
                """
                <div class="columns">
                <div class="row head%s"><span>Name</span><span>Type</span>%s<span>Description and origin</span></div>
                %s
                </div>
                """,
                rowStyle(),
                persons.isEmpty() ? Html.of("") : Html.of("<span>Personal data of</span>"),
                Html.all(columns.stream().map(this::row)));
    }

    private String rowStyle() {
        return persons.isEmpty() ? "" : " with-personal";
    }

    /** A column of a later layer is personal if one that it comes from is. */
    private Stream<Name> personsOf(Origin column, Set<Origin> seen) {
        return persons.containsKey(column)
                ? Stream.of(persons.get(column))
                : lineage.of(column).inputs().stream().filter(seen::add).flatMap(input -> personsOf(input, seen));
    }

    private Html row(Column column) {
        Origin own = new Origin(card.id(), column.name());
        Derivation derivation = lineage.of(own);
        return Html.of(
                """
                <details id="%s"><summary class="row%s"><b>%s</b><code>%s</code>%s<span>%s<span class="origin">%s %s</span></span></summary>
                <div class="lineage"><section><h3>Comes from</h3>%s</section><section><h3>Goes to</h3>%s</section></div></details>""",
                SiteLinks.anchor(column.name()),
                rowStyle(),
                column.name(),
                column.type(),
                persons.isEmpty()
                        ? Html.of("")
                        : Html.of(
                                "<span>%s</span>",
                                personsOf(own, new HashSet<>())
                                        .distinct()
                                        .map(Name::text)
                                        .collect(joining(", "))),
                Html.unlessEmpty("<span class=\"description\">%s</span>", column.description()),
                phrase(derivation),
                derivation.inputs().stream().map(this::label).collect(joining(", ")),
                upstream(own, new HashSet<>(Set.of(own))),
                lineage.usesOf(own).isEmpty()
                        ? Html.of("<p class=\"muted\">No column is traced to it</p>")
                        : downstream(own, new HashSet<>(Set.of(own))));
    }

    private String label(Origin column) {
        return (column.card().equals(card.id())
                        ? ""
                        : lineage.card(column.card()).name() + ".")
                + column.column();
    }

    private static String phrase(Derivation derivation) {
        boolean namesNothing = derivation.kind() == Derivation.Kind.CALCULATED
                && derivation.inputs().isEmpty();
        return derivation.kind().phrase() + (namesNothing ? " no known column" : "");
    }

    /** A column that was reached before is named again, but not followed. */
    private Html upstream(Origin column, Set<Origin> seen) {
        Derivation derivation = lineage.of(column);
        if (derivation.kind() == Derivation.Kind.DELIVERED && seen.size() > 1) {
            return Html.NONE;
        }
        return Html.of(
                "%s<p class=\"muted\">%s</p>%s",
                Html.unlessEmpty("<pre>%s</pre>", derivation.sql()),
                phrase(derivation),
                branches(derivation.inputs(), input -> seen.add(input) ? upstream(input, seen) : Html.NONE));
    }

    private Html downstream(Origin column, Set<Origin> seen) {
        return branches(lineage.usesOf(column), use -> seen.add(use) ? downstream(use, seen) : Html.NONE);
    }

    private Html branches(List<Origin> columns, Function<Origin, Html> below) {
        return Html.unlessEmpty(
                "<ul class=\"tree\">%s</ul>",
                Html.all(columns.stream().map(each -> Html.of("<li>%s%s</li>", links.to(each), below.apply(each)))));
    }
}
