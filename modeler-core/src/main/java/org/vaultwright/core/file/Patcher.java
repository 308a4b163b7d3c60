package org.vaultwright.core.file;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rewrites a text to say new content, and leaves alone whatever says the same as before. */
final class Patcher {
    /**
     * The text from a colon or a dash to the end of its value's last line.
     *
     * @param column that of the key or the dash
     */
    record Slot(int start, int end, int column, int depth, boolean afterDash) {}

    private final Tree tree;
    private final Lines lines;
    private final boolean expandsAliases;

    /** @param expandsAliases writes out what each alias stands for, so that an edit of its anchor doesn't reach it */
    Patcher(Tree tree, boolean expandsAliases) {
        this.tree = tree;
        this.lines = tree.lines();
        this.expandsAliases = expandsAliases;
    }

    String file(Content before, Content after) {
        return inBlock(new Slot(0, lines.text().length(), -Emitter.INDENT, 0, false), tree.root(), before, after);
    }

    /** The new text of a slot. */
    String inBlock(Slot slot, Node node, @Nullable Content before, @Nullable Content after) {
        if (after == null || isUntouched(node, before, after)) {
            return lines.between(slot.start(), slot.end());
        }
        Optional<ItemChanges> changes = changes(node, before, after);
        if (changes.isEmpty()) {
            return replaced(slot, node, after);
        }
        if (node.isBlock()) {
            return new BlockPatch(this, tree, slot, changes.get()).text();
        }
        String flow = new FlowPatch(this, tree, node, changes.get()).text();
        return slot.depth() > 0 && hasOutgrown(node, before, flow, after)
                ? replaced(slot, node, after)
                : spliced(slot, node, flow);
    }

    /** The new text of a node inside brackets. */
    String inFlow(Node node, @Nullable Content before, @Nullable Content after) {
        if (after == null || isUntouched(node, before, after)) {
            return lines.between(node.start(), node.end());
        }
        Optional<ItemChanges> changes = changes(node, before, after);
        if (changes.isPresent()) {
            return new FlowPatch(this, tree, node, changes.get()).text();
        }
        String lineBreak = Emitter.newLine(lines.columnAt(node.start()));
        String comments = tree.commentsBetween(node.start(), node.end()).stream()
                .map(comment -> comment + lineBreak)
                .collect(joining());
        return (node.start() == node.end() ? " " : "")
                + comments
                + quotedAlike(node, after).orElseGet(() -> Emitter.flow(after));
    }

    /** A key as it is written, unless it has been renamed. */
    String key(Node.Scalar written, @Nullable String wanted) {
        return wanted == null || written.text().equals(wanted)
                ? lines.between(written.start(), written.end())
                : Quoting.key(wanted);
    }

    private boolean isUntouched(Node node, @Nullable Content before, Content after) {
        return after.equals(before) && !(expandsAliases && node.leaves().anyMatch(Node.Alias.class::isInstance));
    }

    private Optional<ItemChanges> changes(Node node, @Nullable Content before, Content after) {
        boolean isBracketed = "[{"
                        .indexOf(lines.text()
                                .charAt(Math.min(
                                        tree.nextToken(node.start()),
                                        lines.text().length() - 1)))
                >= 0;
        boolean shrinks = before instanceof Content.Entries old
                && old.brief() == null
                && after instanceof Content.Entries wanted
                && wanted.brief() != null
                && tree.commentsBetween(node.start(), node.end()).isEmpty();
        // The rare `? key` has its colon on another line, or none.
        boolean hasLooseKeys = node instanceof Node.Pairs pairs
                && pairs.written().stream()
                        .anyMatch(pair -> lines.between(
                                        lines.startOfLine(pair.key().start()),
                                        pair.key().start())
                                .stripTrailing()
                                .endsWith("?"));
        return shrinks || hasLooseKeys || !(node.isBlock() || isBracketed)
                ? Optional.empty()
                : ItemChanges.of(node, before, after);
    }

    /** Brackets stay, unless they gain text of several lines or a list gains more items than its one line holds. */
    private boolean hasOutgrown(Node node, @Nullable Content before, String flow, Content after) {
        String written = lines.between(node.start(), node.end());
        int room = Emitter.WIDTH - lines.columnAt(node.start());
        boolean gainsLines = Emitter.hasLineBreak(after) && (before == null || !Emitter.hasLineBreak(before));
        boolean gainsItems = node instanceof Node.Sequence list
                && after.shortest() instanceof Content.Items wanted
                && wanted.items().size() > list.items().size();
        return gainsLines
                || (gainsItems && !written.contains("\n") && written.length() <= room && flow.length() > room);
    }

    private String replaced(Slot slot, Node node, Content after) {
        String value = quotedAlike(node, after)
                .map(quoted -> " " + quoted)
                .orElseGet(() -> Emitter.value(
                        after, slot.column(), lines.columnAt(slot.start()), slot.depth(), slot.afterDash()));
        boolean standsAlone = !node.isBlock()
                && node.start() < node.end()
                && tree.commentsBetween(slot.start(), node.end()).isEmpty();
        if (standsAlone && !value.contains("\n")) {
            return spliced(slot, node, value.substring(1));
        }
        // The comment on the key's line stays there. The others go above a block, and below anything else.
        int lineEnd = lines.endOfLine(slot.start());
        String beside = tree.commentsBetween(slot.start(), lineEnd).stream()
                .map(comment -> "  " + comment)
                .collect(joining());
        boolean above = value.startsWith("\n");
        String lineBreak = Emitter.newLine(Math.max(0, slot.column() + (above ? Emitter.INDENT : 0)));
        String others = tree.commentsBetween(lineEnd, Math.max(lineEnd, slot.end())).stream()
                .map(comment -> lineBreak + comment)
                .collect(joining());
        int firstBreak = value.contains("\n") ? value.indexOf('\n') : value.length();
        return value.substring(0, firstBreak)
                + beside
                + (above ? others + value : value.substring(firstBreak) + others);
    }

    private String spliced(Slot slot, Node node, String text) {
        return lines.between(slot.start(), node.start()) + text + lines.between(node.end(), slot.end());
    }

    private static Optional<String> quotedAlike(Node node, Content after) {
        return node instanceof Node.Scalar scalar
                        && scalar.style() == Node.Style.QUOTED
                        && Quoting.isChoice(scalar.text())
                        && after.shortest() instanceof Content.Text text
                        && !text.text().contains("\n")
                ? Optional.of(Quoting.quoted(text.text()))
                : Optional.empty();
    }
}
