package org.vaultwright.app.diagram;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.Pen.Anchor;
import org.vaultwright.app.diagram.Pen.Stroke;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.ColumnRef;
import org.vaultwright.core.model.Spelling;
import org.vaultwright.core.run.browse.Emptiness;

/** Draws one card of any kind from its look. */
final class CardPainter {
    /** Below this zoom a card shows only its name. */
    static final double READABLE_ZOOM = 0.38;

    private static final double NAMED_ZOOM = 0.2;
    private static final double RADIUS = 8;
    private static final String FOLD = "M4.5 9.8L8 6.3l3.5 3.5";
    private static final String UNFOLD = "M4.5 6.3L8 9.8l3.5-3.5";

    private final Figure figure;
    private final CardLook look;
    private final Box box;
    private final Marks marks;
    private final Pen pen;
    private final double opacity;

    CardPainter(Figure figure, Marks marks, Pen pen) {
        this.figure = figure;
        this.look = figure.look();
        this.box = figure.box();
        this.marks = marks;
        this.pen = pen;
        this.opacity = marks.fades(figure.key()) ? Painter.FADED : 1;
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
            Optional.ofNullable(figure.run()).ifPresent(this::footer);
        }
        border();
        badge();
        if (figure.key().equals(marks.hovered())) {
            figure.ports().forEach(this::port);
        }
    }

    private void distant(double zoom) {
        pen.opacity(opacity);
        double radius = zoom < NAMED_ZOOM ? 0 : 2 * RADIUS;
        pen.fill(box, radius, Ink.CARD);
        tint(box, radius, look.ink(), zoom < NAMED_ZOOM ? 0.6 : 0.25);
        if (marks.selected().contains(figure.key()) || marks.targets().contains(figure.key())) {
            pen.outline(box, radius, Stroke.solid(look.ink(), 2 / zoom));
        }
        if (zoom >= NAMED_ZOOM && !look.isNote()) {
            String name = look.piece().name().text();
            double room = box.width() - CardLook.PADDING;
            int cut = Type.DISTANT.width(name) > room ? name.lastIndexOf('_') + 1 : 0;
            if (cut > 0) {
                pen.text(
                        Type.DISTANT.fitted(name.substring(0, cut), room),
                        box.centre().plus(0, -4),
                        Anchor.MIDDLE,
                        Type.DISTANT,
                        Ink.TEXT);
            }
            pen.text(
                    Type.DISTANT.fitted(name.substring(cut), room),
                    box.centre().plus(0, cut > 0 ? 20 : 8),
                    Anchor.MIDDLE,
                    Type.DISTANT,
                    Ink.TEXT);
        }
        findings().ifPresent(found -> pen.fill(figure.badge().grown(4), 13, severity(found)));
    }

    private void body() {
        pen.opacity(opacity);
        halo().ifPresent(ink -> tint(box.grown(5), RADIUS + 5, ink, 0.18));
        tint(box.at(box.corner().plus(0, 2)), RADIUS, Ink.SHADOW, 0.06);
        // A faded card must still cover the wires behind it.
        pen.opacity(1);
        pen.fill(box, RADIUS, Ink.CANVAS);
        pen.opacity(opacity);
        pen.fill(box, RADIUS, look.isNote() ? Ink.PAPER : Ink.CARD);
    }

    private Optional<Ink> halo() {
        CardRun run = figure.run();
        if (marks.targets().contains(figure.key())) {
            return Optional.of(Ink.SUCCESS);
        } else if (run != null && run.state() == CardRun.State.RUNNING) {
            return Optional.of(Ink.ACCENT);
        }
        return run != null && run.state() == CardRun.State.FAILED ? Optional.of(Ink.DANGER) : Optional.empty();
    }

    private void border() {
        boolean selected = marks.selected().contains(figure.key());
        boolean linked = look.piece().linked();
        Ink resting = linked ? look.ink() : figure.key().equals(marks.hovered()) ? Ink.WIRE : Ink.BORDER;
        Ink ink = halo().orElse(selected ? look.ink() : resting);
        double width = selected || halo().isPresent() ? 2 : 1;
        pen.outline(
                box.grown(width == 1 ? -0.5 : 0),
                RADIUS,
                new Stroke(ink, width, linked ? Pen.Dash.DASHED : Pen.Dash.SOLID));
    }

    private void header() {
        Box square = new Box(box.x() + 10, box.y() + 11, 26, 26);
        pen.fill(square, 7, look.ink());
        pen.icon(KindLook.of(look.piece().kind()).icon(), square.grown(-4), Ink.ON_COLOUR);
        Box title = figure.title();
        pen.text(
                look.word().toUpperCase(Locale.ROOT),
                new Spot(title.x(), box.y() + 20),
                Anchor.START,
                Type.KIND,
                look.ink());
        pen.text(
                Type.TITLE.fitted(look.piece().name().text(), title.width()),
                new Spot(title.x(), box.y() + 36),
                Anchor.START,
                Type.TITLE,
                Ink.TEXT);
        if (look.folded() || (figure.canFold() && figure.key().equals(marks.hovered()))) {
            pen.icon(look.folded() ? UNFOLD : FOLD, figure.foldButton().grown(-2), Ink.MUTED);
        }
        if (!look.rows().isEmpty()) {
            rule(box.y() + CardLook.HEADER);
        }
    }

    private void row(int index) {
        Row row = look.rows().get(index);
        Box line = figure.row(index);
        if (!marks.columns().isEmpty()
                && row.column()
                        .filter(name -> marks.columns().contains(new ColumnRef(figure.key(), name)))
                        .isPresent()) {
            tint(new Box(line.x() + 4, line.y(), line.width() - 8, line.height()), 5, Ink.ACCENT, 0.15);
        }
        double inner = line.width() - 2 * CardLook.PADDING;
        double baseline = line.y() + 15.5;
        String text = Type.BODY.fitted(row.text(), Math.max(inner - CardLook.tailWidth(row) - 8, inner / 2));
        pen.text(text, new Spot(line.x() + CardLook.PADDING, baseline), Anchor.START, Type.BODY, inkOf(row));
        double room = inner - Type.BODY.width(text) - 8;
        if (!row.detail().isEmpty()) {
            pen.text(
                    Type.DETAIL.fitted(row.detail(), room),
                    new Spot(line.right() - CardLook.PADDING, baseline),
                    Anchor.END,
                    Type.DETAIL,
                    Ink.MUTED);
        }
        chips(row.chips(), line, room);
    }

    /** As many as fit, best rank first, and then how many more there are. */
    private void chips(List<Row.Chip> all, Box line, double room) {
        List<Row.Chip> chips = all;
        for (int kept = all.size() - 1; kept >= 0 && widthOf(chips) > room + CardLook.CHIP_GAP; kept--) {
            chips = Stream.concat(
                            all.stream().limit(kept), Stream.of(new Row.Chip("+" + (all.size() - kept), Ink.MUTED)))
                    .toList();
        }
        double x = line.right() - CardLook.PADDING - widthOf(chips) + CardLook.CHIP_GAP;
        for (Row.Chip chip : chips) {
            Box pill = new Box(x, line.y() + 2.5, CardLook.chipWidth(chip), 17);
            tint(pill, 8.5, chip.ink(), 0.15);
            pen.text(chip.text(), pill.centre().plus(0, 3.8), Anchor.MIDDLE, Type.CHIP, chip.ink());
            x = pill.right() + CardLook.CHIP_GAP;
        }
    }

    private static double widthOf(List<Row.Chip> chips) {
        return chips.stream()
                .mapToDouble(chip -> CardLook.chipWidth(chip) + CardLook.CHIP_GAP)
                .sum();
    }

    private void footer(CardRun run) {
        rule(box.bottom() - CardLook.FOOTER);
        double baseline = box.bottom() - 9;
        Ink ink = switch (run.state()) {
            case RUNNING -> Ink.ACCENT;
            case FAILED -> Ink.DANGER;
            case WAITING, DONE, SKIPPED -> run.emptiness().isPresent() ? Ink.WARNING : Ink.MUTED;
        };
        pen.text(summary(run), new Spot(box.x() + CardLook.PADDING, baseline), Anchor.START, Type.DETAIL, ink);
        Long added = run.added();
        if (added != null && added != 0) {
            pen.text(
                    Words.change("+", added),
                    new Spot(box.right() - CardLook.PADDING, baseline),
                    Anchor.END,
                    Type.CHIP,
                    Ink.SUCCESS);
        }
    }

    private String summary(CardRun run) {
        Long rows = run.rows();
        if (run.state() != CardRun.State.DONE || rows == null) {
            return Spelling.of(run.state());
        }
        String unit = look.piece().kind() == CardKind.SCD2 ? "version" : "row";
        return run.emptiness().map(Emptiness::brief).orElse(Words.count(rows, unit));
    }

    private void note() {
        for (int i = 0; i < look.rows().size(); i++) {
            Row line = look.rows().get(i);
            pen.text(
                    line.text(),
                    box.corner().plus(CardLook.PADDING, CardLook.PADDING + 13.5 + i * CardLook.NOTE_LINE),
                    Anchor.START,
                    Type.BODY,
                    inkOf(line));
        }
    }

    private void badge() {
        findings().ifPresent(found -> {
            pen.fill(figure.badge(), 9, severity(found));
            pen.text(
                    found.size() > 9 ? "9+" : String.valueOf(found.size()),
                    figure.badge().centre().plus(0, 3.8),
                    Anchor.MIDDLE,
                    Type.CHIP,
                    Ink.ON_COLOUR);
        });
    }

    private void port(Spot port) {
        pen.fill(Box.around(port, 5), 5, Ink.CARD);
        pen.outline(Box.around(port, 5), 5, Stroke.solid(look.ink(), 2));
    }

    private Optional<List<Finding>> findings() {
        return Optional.ofNullable(marks.findings().get(figure.key()));
    }

    private static Ink severity(List<Finding> findings) {
        return findings.stream().anyMatch(Finding::isError) ? Ink.DANGER : Ink.WARNING;
    }

    private static Ink inkOf(Row row) {
        return switch (row.kind()) {
            case COLUMN, SETTING -> Ink.TEXT;
            case HINT -> Ink.MUTED;
            case MISSING -> Ink.DANGER;
            case MORE -> Ink.ACCENT;
        };
    }

    private void rule(double y) {
        tint(new Box(box.x() + 1, y, box.width() - 2, 1), 0, Ink.BORDER, 0.7);
    }

    private void tint(Box area, double radius, Ink ink, double strength) {
        pen.opacity(opacity * strength);
        pen.fill(area, radius, ink);
        pen.opacity(opacity);
    }
}
