package org.vaultwright.app.diagram;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Personal;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;

/** What each kind of card says below its name. */
final class CardRows {
    private CardRows() {}

    static List<CardRow> of(CanvasCard canvasCard, ModelCards modelCards) {
        Set<Name> personal = personalColumns(canvasCard.card());
        List<CardRow> rows = stated(canvasCard, modelCards).stream()
                .map(row -> row.column().filter(personal::contains).isPresent()
                        ? CardRow.column(Name.of(row.text()), "personal")
                        : row)
                .toList();
        return rows.isEmpty() && !canvasCard.linked()
                ? hint(canvasCard).map(CardRow::hint).stream().toList()
                : rows;
    }

    private static Set<Name> personalColumns(Card card) {
        if (card instanceof Hub hub) {
            return hub.personal() ? Set.copyOf(Named.names(hub.businessKeys())) : Set.of();
        } else if (card instanceof Satellite satellite) {
            return marked(
                    satellite.personal(), Stream.concat(satellite.attributes().stream(), satellite.extras().stream()));
        } else if (card instanceof Reference reference) {
            return marked(reference.personal(), reference.attributes().stream());
        } else if (card instanceof Snapshot snapshot) {
            return marked(snapshot.personal(), snapshot.attributes().stream());
        }
        return card instanceof Link link ? marked(Personal.BLANK, link.attributes().stream()) : Set.of();
    }

    private static Set<Name> marked(Personal ofTable, Stream<Attribute> attributes) {
        return attributes
                .filter(attribute -> ofTable.isMarked() || attribute.personal().isMarked())
                .map(Attribute::name)
                .collect(toSet());
    }

    private static Optional<String> hint(CanvasCard canvasCard) {
        return Optional.ofNullable(
                switch (canvasCard.kind()) {
                    case SOURCE ->
                        ((Source) canvasCard.card()).namesItsRows() ? "No columns read yet" : "Name its file or table";
                    case HUB, REFERENCE, SNAPSHOT -> "Drop a key column here";
                    case LINK -> "Connect two hubs to it";
                    case SATELLITE -> "Drop columns here";
                    case SCD2, PIT -> "Connect satellites to it";
                    case SOURCE_QUERY -> "List its columns";
                    case IDENTITY_MAP -> "Connect a same-as link";
                    case BRIDGE -> "Connect links to it";
                    case DIMENSION -> "Connect a hub or a reference";
                    case FACT -> "Connect a link or a hub";
                    case CALENDAR -> "Add a window";
                    case SQL_TABLE, NOTE -> null;
                });
    }

    private static List<CardRow> stated(CanvasCard canvasCard, ModelCards modelCards) {
        Card card = canvasCard.card();
        return switch (canvasCard.kind()) {
            case SOURCE -> source((Source) card, modelCards);
            case HUB -> keys(((Hub) card).keyNames()).toList();
            case LINK -> link((Link) card, canvasCard);
            case SATELLITE -> satellite((Satellite) card, canvasCard);
            case REFERENCE -> keyed(((Reference) card).keys(), ((Reference) card).attributes(), canvasCard);
            case SNAPSHOT -> keyed(((Snapshot) card).uniqueKey(), ((Snapshot) card).attributes(), canvasCard);
            case SOURCE_QUERY ->
                ((SourceQuery) card).columns().stream().map(CardRows::typed).toList();
            case IDENTITY_MAP -> identityMap((IdentityMap) card);
            case SCD2 -> scd2((Scd2) card, canvasCard);
            case PIT -> pit((Pit) card);
            case BRIDGE ->
                ((Bridge) card)
                        .links().stream()
                                .map(hop -> CardRow.setting(hop.link(), "link"))
                                .toList();
            case SQL_TABLE ->
                Stream.concat(
                                Stream.of(
                                        CardRow.setting("stored as", EnumSpelling.of(((SqlTable) card).materialize()))),
                                canvasCard.columns().stream().map(CardRows::typed))
                        .toList();
            case DIMENSION, FACT ->
                canvasCard.columns().stream()
                        .flatMap(column -> starColumn(column, canvasCard))
                        .toList();
            case CALENDAR ->
                ((SourceCalendar) card).windows().stream().map(CardRows::window).toList();
            case NOTE -> List.of();
        };
    }

    private static List<CardRow> source(Source source, ModelCards modelCards) {
        // Until its database has been asked, nothing is known of a type that isn't declared.
        Predicate<Name> isTyped = column -> !source.file().isEmpty()
                || modelCards.isSeen(source)
                || Named.find(source.typedColumns(), column).isPresent()
                || Named.find(source.derived(), column).isPresent();
        return all(
                modelCards.missingFrom(source).stream().map(CardRow::missing),
                modelCards.columnsOf(source).stream()
                        .map(column ->
                                isTyped.test(column.name()) ? typed(column) : CardRow.column(column.name(), "")));
    }

    private static List<CardRow> link(Link link, CanvasCard canvasCard) {
        return all(
                link.ends().stream()
                        .map(end -> CardRow.column(end.name(), end.hub().text())),
                keys(link.dependentKeyNames()),
                attributes(link.attributes(), canvasCard));
    }

    private static List<CardRow> satellite(Satellite satellite, CanvasCard canvasCard) {
        Stream<CardRow> kind = Stream.of(satellite.kind())
                .filter(each -> each != Satellite.Kind.STANDARD)
                .map(each -> CardRow.setting("kind", EnumSpelling.of(each)));
        return all(
                kind,
                attributes(satellite.attributes(), canvasCard),
                satellite.extras().stream().map(extra -> CardRow.column(extra.name(), "extra")));
    }

    private static List<CardRow> keyed(List<Attribute> keys, List<Attribute> attributes, CanvasCard canvasCard) {
        return all(keys(Named.names(keys)), attributes(attributes, canvasCard));
    }

    private static List<CardRow> identityMap(IdentityMap map) {
        return map.link() == null
                ? List.of()
                : List.of(
                        CardRow.setting("since", map.since()),
                        CardRow.setting("unmapped", EnumSpelling.of(map.unmapped())));
    }

    private static List<CardRow> pit(Pit pit) {
        return pit.satellites().isEmpty()
                ? List.of()
                : List.of(CardRow.setting(EnumSpelling.of(pit.cadence()), "horizon " + pit.horizonDays()));
    }

    private static List<CardRow> scd2(Scd2 card, CanvasCard canvasCard) {
        Stream<CardRow> calculated =
                card.calculations().stream().map(each -> CardRow.column(each.name(), "calculated"));
        if (!(canvasCard.resolved() instanceof Scd2Table table)) {
            return calculated.toList();
        }
        Stream<CardRow> targets = table.timeline().targets().isEmpty()
                ? Stream.of(CardRow.hint("Map its inputs' columns"))
                : table.timeline().targets().stream().map(target -> target(target, table));
        return all(targets, calculated);
    }

    private static CardRow target(Timeline.Target target, Scd2Table table) {
        List<Name> inputs = Named.names(table.card().inputs());
        if (inputs.size() == 1) {
            return typed(target.column());
        }
        List<CardRow.Chip> chips = target.candidates().stream()
                .map(candidate -> new CardRow.Chip(
                        (candidate.rank() == null ? "" : candidate.rank() + " ")
                                + InputNames.shortened(
                                        candidate.input().name(),
                                        table.timeline().parent().name()),
                        ThemeColour.ofInput(inputs.indexOf(candidate.input().name()))))
                .toList();
        return new CardRow(target.name().text(), "", chips, CardRow.Kind.COLUMN);
    }

    private static Stream<CardRow> starColumn(Column column, CanvasCard canvasCard) {
        return switch (column.role()) {
            case HASH_KEY -> Stream.of(CardRow.column(column.name(), "key"));
            case KEY ->
                Stream.of(CardRow.column(column.name(), canvasCard.kind() == CardKind.FACT ? "dimension" : "key"));
            case FOREIGN_HASH -> Stream.of(CardRow.column(column.name(), "dimension"));
            case ATTRIBUTE -> Stream.of(typed(column));
            case CALCULATION -> Stream.of(CardRow.column(column.name(), "calculated"));
            default -> Stream.empty();
        };
    }

    private static CardRow window(CalendarWindow window) {
        if (window.from() == null) {
            return CardRow.setting(window.system(), window.to() == null ? "always" : "until " + window.to());
        }
        return CardRow.setting(
                window.system(), window.to() == null ? "from " + window.from() : window.from() + " to " + window.to());
    }

    private static Stream<CardRow> keys(List<Name> names) {
        return names.stream().map(name -> CardRow.column(name, "key"));
    }

    private static Stream<CardRow> attributes(List<Attribute> attributes, CanvasCard canvasCard) {
        List<Column> columns = canvasCard.columns();
        return attributes.stream()
                .map(attribute -> Named.find(columns, attribute.name())
                        .map(CardRows::typed)
                        .orElseGet(() -> CardRow.column(attribute.name(), "")));
    }

    private static CardRow typed(Column column) {
        return CardRow.column(column.name(), column.type().toString());
    }

    private static CardRow typed(TypedColumn column) {
        return CardRow.column(column.name(), column.type().toString());
    }

    private static List<CardRow> all(Stream<CardRow> first, Stream<CardRow> second) {
        return Stream.concat(first, second).toList();
    }

    private static List<CardRow> all(Stream<CardRow> first, Stream<CardRow> second, Stream<CardRow> third) {
        return all(first, Stream.concat(second, third));
    }
}
