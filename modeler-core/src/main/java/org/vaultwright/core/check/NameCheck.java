package org.vaultwright.core.check;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Note;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;

/** Names are ones that every engine keeps as they are, and no table has two columns of one name. */
final class NameCheck implements Check<ResolvedModel> {
    private static final String OURS = "vw_";

    @Override
    public void examine(ResolvedModel model, Consumer<Finding> found) {
        spelling("schema", model.home().schema(), Place.of(model.file()).at("schema"), found);
        Set<Name> below = model.upstream().stream()
                .filter(each -> each.model().layer() != model.model().layer())
                .flatMap(each -> each.tables().stream())
                .map(Table::name)
                .collect(toSet());
        Set<Name> own = new HashSet<>();
        for (Card card : model.model().cards()) {
            Place place = Place.of(model.file(), card);
            if (!(card instanceof Note)) {
                spelling(card.cardKind().label(), card.name(), place, found);
            }
            if (!own.add(card.layoutKey()) || below.contains(card.layoutKey())) {
                found.accept(Finding.error(
                        "MO011",
                        place,
                        "Another table of this model, or of one that it reads, is called %s too. Rename one.",
                        card.name()));
            }
        }
        for (ResolvedCard card : model.cards()) {
            if (!(card instanceof ResolvedSource) && !(card instanceof ResolvedSqlTable)) {
                columns(card, found);
            }
            if (card instanceof Table table) {
                options(table, found);
            }
        }
    }

    private static void columns(ResolvedCard card, Consumer<Finding> found) {
        Set<Name> seen = new HashSet<>();
        if (card instanceof SatelliteTable satellite && !satellite.companions().isEmpty()) {
            seen.addAll(List.of(SatelliteTable.LOAD_END, SatelliteTable.IS_CURRENT));
        }
        for (Column column : card.columns()) {
            spelling("column", column.name(), card.place(), found);
            for (Name name : Stream.concat(Stream.of(column.name()), column.formerly().stream())
                    .distinct()
                    .toList()) {
                if (!seen.add(name)) {
                    found.accept(Finding.error(
                            "MO012",
                            card.place(),
                            "%s would have two columns called %s. Give one another name.",
                            card.name(),
                            name));
                }
            }
        }
    }

    private static void options(Table table, Consumer<Finding> found) {
        if (table.name().isIdentifier()) {
            table.companions().forEach(name -> spelling("view or side table", name, table.place(), found));
        }
        for (Name formerly : table.card().options().formerly()) {
            spelling("former name", formerly, table.place().at("formerly"), found);
        }
        for (Name column : table.card().options().clusterBy()) {
            if (!(table instanceof ResolvedSqlTable)
                    && Named.find(table.columns(), column).isEmpty()) {
                found.accept(Finding.error(
                        "MO013",
                        table.place().at("clusterBy"),
                        "%s is clustered by %s, which it doesn't have. Choose from %s.",
                        table.name(),
                        column,
                        Named.names(table.columns())));
            }
        }
    }

    private static void spelling(String what, Name name, Place place, Consumer<Finding> found) {
        if (!name.isIdentifier()) {
            String advice = what.equals("column")
                    ? " To read a source's column that is spelled so, write {name: new_name, from: ...}."
                    : "";
            found.accept(Finding.error(
                    "MO014",
                    place,
                    "'%s' can't name a %s. Use only the letters A to Z, digits and _.%s",
                    name,
                    what,
                    advice));
        } else if (name.text().length() > Name.LONGEST) {
            found.accept(Finding.error(
                    "MO015",
                    place,
                    "The %s %s has %d characters, and %d is the most. Shorten it.",
                    what,
                    name,
                    name.text().length(),
                    Name.LONGEST));
        } else if (name.folded().startsWith(OURS) && !what.equals("schema")) {
            found.accept(Finding.error(
                    "MO016",
                    place,
                    "The %s %s starts with %s, which is kept for Vaultwright's own tables and columns. Rename it.",
                    what,
                    name,
                    OURS));
        }
    }
}
