package org.vaultwright.app.diagram;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.Pen.Anchor;
import org.vaultwright.app.diagram.Pen.Stroke;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.run.browse.EmptyTableReason;
import org.vaultwright.core.source.NewColumns;

/** Draws one card of any kind from its look. */
final class CardPainter {
    /** Below this zoom a card shows only its name. */
    static final double READABLE_ZOOM = 0.38;

    private static final double NAMED_ZOOM = 0.2;
    private static final double RADIUS = 8;
    private static final String FOLD = "M4.5 9.8L8 6.3l3.5 3.5";
    private static final String UNFOLD = "M4.5 6.3L8 9.8l3.5-3.5";

    private final PlacedCard placedCard;
    private final CardLook look;
    private final Box box;
    private final CanvasHighlights marks;
    private final Pen pen;
    private final double opacity;

    CardPainter(PlacedCard placedCard, CanvasHighlights marks, Pen pen) {
        this.placedCard = placedCard;
        this.look = placedCard.look();
        this.box = placedCard.box();
        this.marks = marks;
        this.pen = pen;
        this.opacity = marks.fades(placedCard.key()) ? DrawingPainter.FADED : 1;
    }

    void paint(double zoom) {
        if (zoom < READABLE_ZOOM) {
            distant(zoom);
            return;
        }
        body();
        if (look.isNote()) {
            note();
        } else {
            header();
            IntStream.range(0, look.rows().size()).forEach(this::row);
            Optional.ofNullable(placedCard.run()).ifPresent(this::footer);
        }
        border();
        gravestChange().ifPresent(this::changeTag);
        badge();
        if (placedCard.key().equals(marks.hovered())) {
            placedCard.ports().forEach(this::port);
        }
    }

    private void distant(double zoom) {
        pen.opacity(opacity);
        double radius = zoom < NAMED_ZOOM ? 0 : 2 * RADIUS;
        pen.fill(box, radius, ThemeColour.CARD);
        tint(box, radius, look.ink(), zoom < NAMED_ZOOM ? 0.6 : 0.25);
        gravestChange()
                .ifPresent(effect ->
                        pen.outline(box.grown(4 / zoom), radius, Stroke.solid(ThemeColour.of(effect), 2 / zoom)));
        if (marks.selected().contains(placedCard.key()) || marks.targets().contains(placedCard.key())) {
            pen.outline(box, radius, Stroke.solid(look.ink(), 2 / zoom));
        }
        if (zoom >= NAMED_ZOOM && !look.isNote()) {
            String name = look.canvasCard().name().text();
            double room = box.width() - CardLook.PADDING;
            int cut = TextStyle.DISTANT.width(name) > room ? name.lastIndexOf('_') + 1 : 0;
            if (cut > 0) {
                pen.text(
                        TextStyle.DISTANT.fitted(name.substring(0, cut), room),
                        box.centre().plus(0, -4),
                        Anchor.MIDDLE,
                        TextStyle.DISTANT,
                        ThemeColour.TEXT);
            }
            pen.text(
                    TextStyle.DISTANT.fitted(name.substring(cut), room),
                    box.centre().plus(0, cut > 0 ? 20 : 8),
                    Anchor.MIDDLE,
                    TextStyle.DISTANT,
                    ThemeColour.TEXT);
        }
        findings().ifPresent(found -> pen.fill(placedCard.badge().grown(4), 13, severity(found)));
    }

    private void body() {
        pen.opacity(opacity);
        halo().ifPresent(ink -> tint(box.grown(5), RADIUS + 5, ink, 0.18));
        tint(box.at(box.corner().plus(0, 2)), RADIUS, ThemeColour.SHADOW, 0.06);
        // A faded card must still cover the wires behind it.
        pen.opacity(1);
        pen.fill(box, RADIUS, ThemeColour.CANVAS);
        pen.opacity(opacity);
        pen.fill(box, RADIUS, look.isNote() ? ThemeColour.PAPER : ThemeColour.CARD);
    }

    private Optional<ThemeColour> halo() {
        CardRun run = placedCard.run();
        if (marks.targets().contains(placedCard.key())) {
            return Optional.of(ThemeColour.SUCCESS);
        } else if (run != null && run.state() == CardRun.State.RUNNING) {
            return Optional.of(ThemeColour.ACCENT);
        }
        return run != null && run.state() == CardRun.State.FAILED ? Optional.of(ThemeColour.DANGER) : Optional.empty();
    }

    private void border() {
        boolean selected = marks.selected().contains(placedCard.key());
        boolean linked = look.canvasCard().linked();
        ThemeColour resting =
                linked ? look.ink() : placedCard.key().equals(marks.hovered()) ? ThemeColour.WIRE : ThemeColour.BORDER;
        ThemeColour ink = halo().orElse(selected ? look.ink() : resting);
        double width = selected || halo().isPresent() ? 2 : 1;
        pen.outline(
                box.grown(width == 1 ? -0.5 : 0),
                RADIUS,
                new Stroke(ink, width, linked ? Pen.Dash.DASHED : Pen.Dash.SOLID));
    }

    private void header() {
        Box square = new Box(box.x() + 10, box.y() + 11, 26, 26);
        pen.fill(square, 7, look.ink());
        pen.icon(KindLook.of(look.canvasCard().kind()).icon(), square.grown(-4), ThemeColour.ON_COLOUR);
        Box title = placedCard.title();
        pen.text(
                look.word().toUpperCase(Locale.ROOT),
                new CanvasPoint(title.x(), box.y() + 20),
                Anchor.START,
                TextStyle.KIND,
                look.ink());
        pen.text(
                TextStyle.TITLE.fitted(look.canvasCard().name().text(), title.width()),
                new CanvasPoint(title.x(), box.y() + 36),
                Anchor.START,
                TextStyle.TITLE,
                ThemeColour.TEXT);
        if (look.folded() || (placedCard.canFold() && placedCard.key().equals(marks.hovered()))) {
            pen.icon(look.folded() ? UNFOLD : FOLD, placedCard.foldButton().grown(-2), ThemeColour.MUTED);
        }
        if (!look.rows().isEmpty()) {
            rule(box.y() + CardLook.HEADER);
        }
    }

    private void row(int index) {
        CardRow row = markedIfNew(look.rows().get(index));
        Box line = placedCard.row(index);
        if (!marks.columns().isEmpty()
                && row.column()
                        .filter(name -> marks.columns().contains(new ColumnRef(placedCard.key(), name)))
                        .isPresent()) {
            tint(new Box(line.x() + 4, line.y(), line.width() - 8, line.height()), 5, ThemeColour.ACCENT, 0.15);
        }
        changes().stream()
                .filter(change -> change.column() != null
                        && row.column().filter(change.column()::equals).isPresent())
                .findFirst()
                .ifPresent(change -> tint(
                        new Box(line.x() + 4, line.y(), line.width() - 8, line.height()),
                        5,
                        ThemeColour.of(change.effect()),
                        0.18));
        double inner = line.width() - 2 * CardLook.PADDING;
        double baseline = line.y() + 15.5;
        String text = TextStyle.BODY.fitted(row.text(), Math.max(inner - CardLook.tailWidth(row) - 8, inner / 2));
        pen.text(
                text, new CanvasPoint(line.x() + CardLook.PADDING, baseline), Anchor.START, TextStyle.BODY, inkOf(row));
        double room = inner - TextStyle.BODY.width(text) - 8;
        if (!row.detail().isEmpty()) {
            pen.text(
                    TextStyle.DETAIL.fitted(row.detail(), room),
                    new CanvasPoint(line.right() - CardLook.PADDING, baseline),
                    Anchor.END,
                    TextStyle.DETAIL,
                    ThemeColour.MUTED);
        }
        chips(row.chips(), line, room);
    }

    /** As many as fit, best rank first, and then how many more there are. */
    private void chips(List<CardRow.Chip> all, Box line, double room) {
        List<CardRow.Chip> chips = all;
        for (int kept = all.size() - 1; kept >= 0 && widthOf(chips) > room + CardLook.CHIP_GAP; kept--) {
            chips = Stream.concat(
                            all.stream().limit(kept),
                            Stream.of(new CardRow.Chip("+" + (all.size() - kept), ThemeColour.MUTED)))
                    .toList();
        }
        double x = line.right() - CardLook.PADDING - widthOf(chips) + CardLook.CHIP_GAP;
        for (CardRow.Chip chip : chips) {
            Box pill = new Box(x, line.y() + 2.5, CardLook.chipWidth(chip), 17);
            tint(pill, 8.5, chip.ink(), 0.15);
            pen.text(chip.text(), pill.centre().plus(0, 3.8), Anchor.MIDDLE, TextStyle.CHIP, chip.ink());
            x = pill.right() + CardLook.CHIP_GAP;
        }
    }

    private static double widthOf(List<CardRow.Chip> chips) {
        return chips.stream()
                .mapToDouble(chip -> CardLook.chipWidth(chip) + CardLook.CHIP_GAP)
                .sum();
    }

    private void footer(CardRun run) {
        rule(box.bottom() - CardLook.FOOTER);
        double baseline = box.bottom() - 9;
        ThemeColour ink = switch (run.state()) {
            case RUNNING -> ThemeColour.ACCENT;
            case FAILED -> ThemeColour.DANGER;
            case WAITING, DONE, SKIPPED -> run.emptiness().isPresent() ? ThemeColour.WARNING : ThemeColour.MUTED;
        };
        pen.text(
                summary(run),
                new CanvasPoint(box.x() + CardLook.PADDING, baseline),
                Anchor.START,
                TextStyle.DETAIL,
                ink);
        Long added = run.added();
        if (added != null && added != 0) {
            pen.text(
                    Wording.change("+", added),
                    new CanvasPoint(box.right() - CardLook.PADDING, baseline),
                    Anchor.END,
                    TextStyle.CHIP,
                    ThemeColour.SUCCESS);
        }
    }

    private String summary(CardRun run) {
        Long rows = run.rows();
        if (run.state() != CardRun.State.DONE || rows == null) {
            return EnumSpelling.of(run.state());
        }
        String unit = look.canvasCard().kind() == CardKind.SCD2 ? "version" : "row";
        return run.emptiness().map(EmptyTableReason::brief).orElse(Wording.count(rows, unit));
    }

    private void note() {
        for (int i = 0; i < look.rows().size(); i++) {
            CardRow line = look.rows().get(i);
            pen.text(
                    line.text(),
                    box.corner().plus(CardLook.PADDING, CardLook.PADDING + 13.5 + i * CardLook.NOTE_LINE),
                    Anchor.START,
                    TextStyle.BODY,
                    inkOf(line));
        }
    }

    private void badge() {
        findings().ifPresent(found -> {
            pen.fill(placedCard.badge(), 9, severity(found));
            pen.text(
                    found.size() > 9 ? "9+" : String.valueOf(found.size()),
                    placedCard.badge().centre().plus(0, 3.8),
                    Anchor.MIDDLE,
                    TextStyle.CHIP,
                    ThemeColour.ON_COLOUR);
        });
    }

    /** A source's column that the last check or update found to be new. */
    private CardRow markedIfNew(CardRow row) {
        boolean isNew = findings().isPresent()
                && row.column()
                        .filter(column ->
                                findings().get().stream().anyMatch(finding -> NewColumns.isAbout(finding, column)))
                        .isPresent();
        return isNew
                ? new CardRow(row.text(), "", List.of(new CardRow.Chip("new", ThemeColour.SUCCESS)), row.kind())
                : row;
    }

    private void changeTag(ModelChange.Effect effect) {
        boolean isNew = changes().stream().anyMatch(change -> change.kind() == ModelChange.Kind.NEW);
        String word = isNew ? "new" : EnumSpelling.of(effect);
        Box tag = new Box(box.x() + CardLook.TITLE_INDENT - 8, box.y() - 10, TextStyle.CHIP.width(word) + 16, 17);
        pen.fill(tag, 8.5, ThemeColour.of(effect));
        pen.text(word, tag.centre().plus(0, 3.8), Anchor.MIDDLE, TextStyle.CHIP, ThemeColour.ON_COLOUR);
    }

    private List<ModelChange> changes() {
        return marks.changes().getOrDefault(placedCard.key(), List.of());
    }

    private Optional<ModelChange.Effect> gravestChange() {
        return changes().stream().map(ModelChange::effect).max(Comparator.naturalOrder());
    }

    private void port(CanvasPoint port) {
        pen.fill(Box.around(port, 5), 5, ThemeColour.CARD);
        pen.outline(Box.around(port, 5), 5, Stroke.solid(look.ink(), 2));
    }

    private Optional<List<Finding>> findings() {
        return Optional.ofNullable(marks.findings().get(placedCard.key()));
    }

    private static ThemeColour severity(List<Finding> findings) {
        return findings.stream().anyMatch(Finding::isError) ? ThemeColour.DANGER : ThemeColour.WARNING;
    }

    private static ThemeColour inkOf(CardRow row) {
        return switch (row.kind()) {
            case COLUMN, SETTING -> ThemeColour.TEXT;
            case HINT -> ThemeColour.MUTED;
            case MISSING -> ThemeColour.DANGER;
            case MORE -> ThemeColour.ACCENT;
        };
    }

    private void rule(double y) {
        tint(new Box(box.x() + 1, y, box.width() - 2, 1), 0, ThemeColour.BORDER, 0.7);
    }

    private void tint(Box area, double radius, ThemeColour ink, double strength) {
        pen.opacity(opacity * strength);
        pen.fill(area, radius, ink);
        pen.opacity(opacity);
    }
}
