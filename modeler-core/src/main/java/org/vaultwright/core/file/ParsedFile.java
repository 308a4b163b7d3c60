package org.vaultwright.core.file;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.project.ProjectSettings;

/** One file: its text, and either what it says or why it can't be read. */
final class ParsedFile {
    private final Path path;
    private final @Nullable FileText saved;
    private final @Nullable Object model;
    private final List<Finding> findings;

    /** An undo stack holds many documents, and a tree is ten times the size of its text. */
    private volatile SoftReference<@Nullable YamlTree> tree;

    private ParsedFile(
            Path path,
            @Nullable FileText saved,
            @Nullable Object model,
            List<Finding> findings,
            @Nullable YamlTree tree) {
        this.path = path;
        this.saved = saved;
        this.model = model;
        this.findings = findings;
        this.tree = new SoftReference<>(tree);
    }

    /** A file that has no text to show. */
    static ParsedFile unopened(Finding why) {
        return new ParsedFile(why.place().file(), null, null, List.of(why), null);
    }

    static ParsedFile parse(Path path, FileText saved) {
        LineIndex lines = new LineIndex(saved.text());
        Class<?> type =
                Layer.of(path).<Class<?>>map(layer -> layer.blank().getClass()).orElse(ProjectSettings.class);
        List<Finding> findings = new ArrayList<>();
        try {
            YamlTree tree = YamlNodeReader.read(lines);
            Object model = new RecordBinder(tree, findings).file(RecordShape.ofFile(type), Place.of(path));
            return new ParsedFile(
                    path,
                    saved,
                    findings.isEmpty() ? model : null,
                    SyntaxFaults.withHiddenCause(
                            findings.stream().sorted(comparing(Finding::line)).toList(), lines),
                    tree);
        } catch (FileFault.Fatal fatal) {
            return new ParsedFile(
                    path, saved, null, SyntaxFaults.withHiddenCause(List.of(fatal.in(path, lines)), lines), null);
        }
    }

    static ParsedFile of(Path path, Object model) {
        YamlContent.Entries content = RecordEncoder.file(model);
        ParsedFile written = parse(path, FileText.of(YamlEmitter.file(content)));
        return written.saying(model, content).orElseThrow(written::refusal);
    }

    Path path() {
        return path;
    }

    String text() {
        return saved == null ? "" : saved.text();
    }

    Optional<FileText> saved() {
        return Optional.ofNullable(saved);
    }

    /** A {@link Model} or the {@link ProjectSettings}. */
    Optional<Object> model() {
        return Optional.ofNullable(model);
    }

    List<Finding> findings() {
        return findings;
    }

    int lineOf(List<String> keys) {
        return tree().map(parsed -> parsed.lines().numberAt(parsed.nearest(keys).start()))
                .orElse(1);
    }

    ParsedFile movedTo(Path other) {
        return new ParsedFile(other, saved, model, findings, tree.get());
    }

    ParsedFile withText(String text) {
        return parse(path, saved().orElseThrow(this::refusal).with(text));
    }

    ParsedFile withValue(List<String> keys, String value) {
        SuggestionWriter fix = new SuggestionWriter(value);
        if (model == null) {
            return withText(fix.in(tree().orElseThrow(this::refusal), keys));
        }
        if (!(fix.in(RecordEncoder.file(model), keys) instanceof YamlContent.Entries content) || keys.isEmpty()) {
            throw new RefusedEdit("A whole file is not a value.");
        }
        ParsedFile fixed = withText(YamlEmitter.file(content));
        return with(fixed.model().orElseThrow(fixed::refusal));
    }

    /** Says another model, with as little of the text changed as will do. */
    ParsedFile with(Object edited) {
        // Not equals: equal models may differ in letter case.
        if (edited == model) {
            return this;
        }
        YamlContent before = RecordEncoder.file(model().orElseThrow(this::refusal));
        YamlContent.Entries after = RecordEncoder.file(edited);
        if (before.equals(after)) {
            return this;
        }
        if (!text().endsWith("\n")) {
            return withText(text() + "\n").with(edited);
        }
        YamlTree old = tree().orElseThrow();
        // Only an undo comes back to this text, and the collector would copy each kept tree again and again.
        tree.clear();
        return withText(new YamlPatcher(old, false).file(before, after))
                .saying(edited, after)
                .or(() ->
                        withText(new YamlPatcher(old, true).file(before, after)).saying(edited, after))
                .orElseGet(() -> rewritten(old, edited, after));
    }

    /** The last resort, for YAML so unusual that no patch reads back right. Its comments gather at the top. */
    private ParsedFile rewritten(YamlTree old, Object edited, YamlContent.Entries content) {
        ParsedFile written = withText(
                old.comments().values().stream().map(comment -> comment + "\n").collect(joining())
                        + YamlEmitter.file(content));
        return written.saying(edited, content).orElseThrow(written::refusal);
    }

    /** This document, if it reads back as intended. It then holds the edited model, which shares most of the one before. */
    private Optional<ParsedFile> saying(Object edited, YamlContent content) {
        return model().filter(read -> RecordEncoder.file(read).equals(content))
                .map(read -> new ParsedFile(path, saved, read.equals(edited) ? edited : read, findings, tree.get()));
    }

    private RefusedEdit refusal() {
        return new RefusedEdit(path + " can't be edited this way. "
                + findings.stream().map(Finding::message).findFirst().orElse("It would not read back the same."));
    }

    private Optional<YamlTree> tree() {
        YamlTree known = tree.get();
        if (known == null) {
            try {
                known = YamlNodeReader.read(new LineIndex(text()));
                tree = new SoftReference<>(known);
            } catch (FileFault.Fatal reportedWhenParsed) {
                return Optional.empty();
            }
        }
        return Optional.of(known);
    }
}
