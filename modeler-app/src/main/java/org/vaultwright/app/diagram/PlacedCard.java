package org.vaultwright.app.diagram;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.browse.EmptyTableReason;

/**
 * A card in its place.
 *
 * @param run what its footer shows; without one it has no footer
 */
public record PlacedCard(CardLook look, Box box, @Nullable CardRun run) {
    static PlacedCard of(CardLook look, CanvasPoint corner, @Nullable CardRun run) {
        return new PlacedCard(
                look,
                new Box(corner.x(), corner.y(), look.width(), look.height() + (run == null ? 0 : CardLook.FOOTER)),
                run);
    }

    public Name key() {
        return look.key();
    }

    public CanvasCard canvasCard() {
        return look.canvasCard();
    }

    /** Where its name is written. */
    public Box title() {
        return new Box(box.x() + CardLook.TITLE_INDENT, box.y() + 22, box.width() - CardLook.TITLE_INDENT - 26, 20);
    }

    /** The two spots from which a wire can be drawn. A note has none. */
    public List<CanvasPoint> ports() {
        double y = box.y() + CardLook.HEADER / 2;
        return look.isNote() ? List.of() : List.of(new CanvasPoint(box.right(), y), new CanvasPoint(box.x(), y));
    }

    public Box foldButton() {
        return Box.around(new CanvasPoint(box.right() - 18, box.y() + CardLook.HEADER / 2), 9);
    }

    public boolean canFold() {
        return !look.isNote() && (look.folded() || !look.rows().isEmpty());
    }

    /** Where the number of its findings stands. */
    public Box badge() {
        return Box.around(new CanvasPoint(box.right() - 3, box.y() + 2), 9);
    }

    /** Why its table has no rows, if the spot is on the footer that says so. */
    public Optional<String> emptinessAt(CanvasPoint spot) {
        return Optional.ofNullable(run)
                .filter(unused -> spot.y() > box.bottom() - CardLook.FOOTER)
                .flatMap(CardRun::emptiness)
                .map(EmptyTableReason::reason);
    }

    public Box row(int index) {
        return new Box(box.x(), box.y() + CardLook.HEADER + 4 + index * CardLook.ROW, box.width(), CardLook.ROW);
    }

    /** A thin line along the bottom or the top of the row at a spot. */
    public Box lineBeside(CanvasPoint spot, boolean below) {
        Box row = row(indexAt(spot));
        return new Box(row.x() + 6, (below ? row.bottom() : row.y()) - 1, row.width() - 12, 2);
    }

    private int indexAt(CanvasPoint spot) {
        return (int) Math.floor((spot.y() - row(0).y()) / CardLook.ROW);
    }

    public Optional<CardRow> rowAt(CanvasPoint spot) {
        int index = indexAt(spot);
        boolean onRow = !look.isNote()
                && box.contains(spot)
                && index >= 0
                && index < look.rows().size();
        return onRow ? Optional.of(look.rows().get(index)) : Optional.empty();
    }
}
