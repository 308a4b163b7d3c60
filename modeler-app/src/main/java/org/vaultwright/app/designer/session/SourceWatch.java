package org.vaultwright.app.designer.session;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.application.Platform;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Failure;

/**
 * Looks at the columns of each source file when the project opens and when the source is pointed elsewhere. Databases
 * are left alone until a source is selected, but what was seen of another table is forgotten.
 */
public final class SourceWatch {
    /** All that decides which columns a source has. */
    private record Address(ResolvedSource.Location location, String query, String sheet, CsvOptions csv) {}

    private final ProjectSession session;
    private final Map<CardId, Address> seen = new HashMap<>();
    private final BackgroundQuery inquiry;
    private boolean busy;

    private SourceWatch(ProjectSession session) {
        this.session = session;
        inquiry = new BackgroundQuery(session);
    }

    public static void start(ProjectSession session) {
        SourceWatch watch = new SourceWatch(session);
        session.revisionProperty().addListener((property, before, now) -> watch.look());
        session.selectionProperty()
                .addListener((property, before, now) -> now.card().ifPresent(watch::lookIfUnseen));
        watch.look();
    }

    /** Until then, the card of a table or a query shows only the columns that the model reads. */
    private void lookIfUnseen(CardId selected) {
        if (session.resolved().card(selected).orElse(null) instanceof ResolvedSource source
                && source.connection().isPresent()
                && !session.resolved().surroundings().discovered().containsKey(selected)) {
            // The inspector says why, where it fails.
            inquiry.ask(
                    workspace -> workspace.columns(selected),
                    columns -> session.discover(Map.of(selected, columns)),
                    reason -> {});
        }
    }

    private void look() {
        if (busy) {
            return;
        }
        List<CardId> changed = new ArrayList<>();
        List<CardId> moved = new ArrayList<>();
        for (ResolvedModel model : session.resolved().models()) {
            for (ResolvedSource source : model.all(ResolvedSource.class)) {
                Address address = new Address(
                        source.location(),
                        source.card().query(),
                        source.card().sheet(),
                        source.card().csv());
                Address before = seen.put(source.id(), address);
                boolean inFiles =
                        !source.card().file().isBlank() && source.connection().isEmpty();
                if (!address.equals(before) && inFiles) {
                    changed.add(source.id());
                } else if (!address.equals(before) && before != null) {
                    moved.add(source.id());
                }
            }
        }
        if (!moved.isEmpty()) {
            Platform.runLater(() -> session.forgetColumns(moved));
        }
        if (!changed.isEmpty()) {
            Workspace workspace = session.workspace();
            busy = true;
            session.background()
                    .run(
                            () -> changed.stream().collect(Collectors.toMap(id -> id, id -> columnsOf(workspace, id))),
                            found -> {
                                session.discover(found);
                                busy = false;
                                look();
                            },
                            failure -> {
                                busy = false;
                                session.tell("The sources' columns can't be read. " + BackgroundWork.describe(failure));
                            });
        }
    }

    /** None for a file that can't be read. Check model says why. */
    private static List<TypedColumn> columnsOf(Workspace workspace, CardId source) {
        try {
            return workspace.columns(source);
        } catch (Failure unreadable) {
            return List.of();
        }
    }
}
