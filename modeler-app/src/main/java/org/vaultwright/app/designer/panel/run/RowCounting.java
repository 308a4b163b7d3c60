package org.vaultwright.app.designer.panel.run;

import static java.util.stream.Collectors.groupingBy;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.browse.TableSize;

/** Puts on the cards how many rows their tables hold, and why where they hold none. */
public final class RowCounting {
    private final ProjectSession session;
    private final List<BackgroundQuery> asked = new ArrayList<>();

    RowCounting(ProjectSession session) {
        this.session = session;
        session.databasesProperty().addListener((property, before, now) -> stop());
    }

    /** Of every table. A database that can't be reached says so. */
    public void count() {
        count(table -> true, session::tell);
    }

    /**
     * Without being asked, so it leaves alone a warehouse, which bills for waking, and says nothing of a failure.
     *
     * @param isFamiliar the user has opened the project before. A stranger's may name any host, and any variable as its password.
     */
    public void countUnasked(boolean isFamiliar) {
        count(
                table -> session.resolved()
                        .connection(table.home().connection())
                        .map(ResolvedConnection::settings)
                        .filter(settings -> settings.file().isEmpty()
                                ? isFamiliar
                                        && settings.account().isEmpty()
                                        && settings.httpPath().isEmpty()
                                : new File(settings.file()).exists()
                                        && (isFamiliar || settings.properties().isEmpty()))
                        .isPresent(),
                reason -> {});
    }

    /** One question for each connection, so that one which is down holds up no other. */
    void count(Predicate<Table> wanted, Consumer<String> failed) {
        stop();
        session.resolved().tables().stream()
                .filter(wanted)
                .collect(groupingBy(table -> table.home().connection()))
                .values()
                .forEach(tables -> {
                    BackgroundQuery inquiry = new BackgroundQuery(session);
                    asked.add(inquiry);
                    inquiry.ask(workspace -> workspace.stored(stored -> stored.holdings(tables)), this::show, failed);
                });
    }

    void stop() {
        asked.forEach(BackgroundQuery::cancel);
        asked.clear();
    }

    private void show(Map<CardId, TableSize> holdings) {
        holdings.forEach((card, holding) -> {
            Long added = Optional.ofNullable(session.runs().get(card))
                    .map(CardRun::added)
                    .orElse(null);
            session.runs().put(card, new CardRun(CardRun.State.DONE, holding.rows(), added, holding.emptiness()));
        });
    }
}
