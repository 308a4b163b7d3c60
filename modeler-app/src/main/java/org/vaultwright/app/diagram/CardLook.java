package org.vaultwright.app.diagram;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Note;
import org.vaultwright.core.model.value.Name;

/**
 * All that is drawn of a card, wherever it stands.
 *
 * @param rows for a note, its lines
 */
public record CardLook(CanvasCard canvasCard, String word, List<CardRow> rows, boolean folded, double width) {
    static final double HEADER = 48;
    static final double ROW = 22;
    static final double NOTE_LINE = 18;
    static final double FOOTER = 26;
    static final double PADDING = 12;
    static final double TITLE_INDENT = 44;
    static final double CHIP_GAP = 4;

    private static final int USUAL_ROWS = 12;
    private static final double NARROWEST = 190;
    private static final double WIDEST = 400;
    private static final double NOTE_WIDTH = 240;

    /** A long card shows only its first rows, unless it is to be {@code whole}. */
    static CardLook of(CanvasCard canvasCard, ModelCards modelCards, boolean folded, boolean whole) {
        String word = (canvasCard.linked() ? "Linked " : "")
                + KindLook.of(canvasCard.kind()).word();
        if (canvasCard.card() instanceof Note note) {
            return new CardLook(canvasCard, word, lines(note), false, NOTE_WIDTH);
        }
        List<CardRow> all = CardRows.of(canvasCard, modelCards);
        double wanted = TITLE_INDENT
                + Math.max(
                        TextStyle.TITLE.width(canvasCard.name().text()),
                        TextStyle.KIND.width(word.toUpperCase(Locale.ROOT)))
                + 28;
        for (CardRow row : all) {
            wanted = Math.max(wanted, 2 * PADDING + TextStyle.BODY.width(row.text()) + 14 + tailWidth(row));
        }
        double width = Math.ceil(Math.min(Math.max(wanted, NARROWEST), WIDEST) / CanvasPoint.GRID) * CanvasPoint.GRID;
        return new CardLook(canvasCard, word, folded ? List.of() : abridged(all, whole), folded, width);
    }

    public Name key() {
        return canvasCard.key();
    }

    public boolean isNote() {
        return canvasCard.kind() == CardKind.NOTE;
    }

    public ThemeColour ink() {
        return KindLook.of(canvasCard.kind()).ink();
    }

    public Box boxAt(CanvasPoint corner) {
        return new Box(corner.x(), corner.y(), width, height());
    }

    double height() {
        if (isNote()) {
            return 2 * PADDING + rows.size() * NOTE_LINE;
        }
        return HEADER + (rows.isEmpty() ? 0 : rows.size() * ROW + 8);
    }

    static double chipWidth(CardRow.Chip chip) {
        return TextStyle.CHIP.width(chip.text()) + 16;
    }

    /** The width of what stands at a row's right end. */
    static double tailWidth(CardRow row) {
        double width = TextStyle.DETAIL.width(row.detail());
        for (CardRow.Chip chip : row.chips()) {
            width += chipWidth(chip) + CHIP_GAP;
        }
        return width;
    }

    private static List<CardRow> abridged(List<CardRow> rows, boolean whole) {
        if (rows.size() <= USUAL_ROWS + 1) {
            return rows;
        }
        CardRow more = new CardRow(
                whole ? "Show fewer" : "Show " + (rows.size() - USUAL_ROWS) + " more",
                "",
                List.of(),
                CardRow.Kind.MORE);
        return Stream.concat(rows.stream().limit(whole ? rows.size() : USUAL_ROWS), Stream.of(more))
                .toList();
    }

    private static List<CardRow> lines(Note note) {
        return note.description().isBlank()
                ? List.of(CardRow.hint("Write a note"))
                : TextStyle.BODY.wrapped(note.description(), NOTE_WIDTH - 2 * PADDING).stream()
                        .map(line -> CardRow.setting(line, ""))
                        .toList();
    }

    /** The looks of a canvas's cards, of which those in {@code whole} show every row. */
    public static List<CardLook> all(ModelCards modelCards, Set<Name> whole) {
        Set<Name> folded = Set.copyOf(modelCards.model().diagram().folded());
        return modelCards.canvasCards().stream()
                .map(canvasCard ->
                        of(canvasCard, modelCards, folded.contains(canvasCard.key()), whole.contains(canvasCard.key())))
                .toList();
    }
}
