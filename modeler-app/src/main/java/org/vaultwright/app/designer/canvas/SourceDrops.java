package org.vaultwright.app.designer.canvas;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.app.designer.gesture.NewCards;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.source.SourceFiles;
import org.vaultwright.core.source.SourceProfile;

/** Turns files and database tables into sources with their columns and proposed types. */
public final class SourceDrops {
    /** The sources that could be read, what each holds, and why the others could not. */
    private record Reading(List<Source> sources, Map<CardId, List<TypedColumn>> columns, List<String> faults) {}

    private final ModelCanvas canvas;
    private final ProjectSession session;
    private final ModelCards modelCards;

    public SourceDrops(ModelCanvas canvas) {
        this.canvas = canvas;
        session = canvas.session();
        modelCards = canvas.modelCards();
    }

    /** The paths are absolute. A folder stands for the data files in it. */
    public void files(List<Path> paths, Optional<CanvasPoint> at) {
        canvas.whileBusy("Reading…", () -> unfolded(paths), files -> draft(files, at));
    }

    private static List<Path> unfolded(List<Path> paths) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            List<Path> inside = List.of();
            if (Files.isDirectory(path)) {
                try (Stream<Path> entries = Files.list(path)) {
                    inside = entries.filter(SourceFiles::isReadable).sorted().toList();
                }
            }
            files.addAll(inside.isEmpty() ? List.of(path) : inside);
        }
        return files;
    }

    private void draft(List<Path> files, Optional<CanvasPoint> at) {
        List<Source> drafts = new ArrayList<>();
        for (Path file : files) {
            if (SourceFiles.isReadable(file)) {
                drafts.add(NewCards.ofFile(modelCards, file, drafts));
            } else {
                session.tell(file.getFileName() + " can't be a source. Drop CSV, TSV, JSON, Parquet or xlsx files.");
            }
        }
        add(drafts, at);
    }

    void tables(Name connection, List<ListedTable> tables, Optional<CanvasPoint> at) {
        List<Source> drafts = new ArrayList<>();
        tables.forEach(table -> drafts.add(NewCards.ofTable(modelCards, connection, table.sql(), drafts)));
        add(drafts, at);
    }

    void readColumns(CardId source) {
        Workspace workspace = session.workspace();
        canvas.whileBusy(
                "Reading columns…",
                () -> workspace.columns(source),
                columns -> session.discover(Map.of(source, columns)));
    }

    private void add(List<Source> drafts, Optional<CanvasPoint> at) {
        if (drafts.isEmpty()) {
            return;
        }
        session.attempt(() -> {
            Workspace trial = session.workspaceOf(
                    NewCards.sources(modelCards.file(), drafts).change().apply(session.project()));
            canvas.whileBusy(
                    "Reading " + Wording.listed(Named.names(drafts)) + "…", () -> read(trial, drafts), reading -> {
                        reading.faults().forEach(session::tell);
                        if (!reading.sources().isEmpty()) {
                            session.discover(reading.columns());
                            canvas.edits().add(NewCards.sources(modelCards.file(), reading.sources()), at);
                        }
                    });
        });
    }

    private Reading read(Workspace trial, List<Source> drafts) {
        Reading reading = new Reading(new ArrayList<>(), new HashMap<>(), new ArrayList<>());
        for (Source draft : drafts) {
            CardId id = CardId.of(modelCards.file(), draft);
            try {
                SourceProfile profile = trial.sample(id, 0).profile();
                reading.sources().add(profile.declaredOn(draft));
                reading.columns()
                        .put(
                                id,
                                profile.columns().stream()
                                        .map(column -> TypedColumn.of(column.name(), column.type()))
                                        .toList());
            } catch (Failure failure) {
                reading.faults().add(BackgroundWork.describe(failure));
            }
        }
        return reading;
    }
}
