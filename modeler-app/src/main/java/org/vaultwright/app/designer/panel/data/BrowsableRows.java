package org.vaultwright.app.designer.panel.data;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.run.browse.ColumnProfile;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.browse.RelationBrowser;

/** What the Data panel can show. */
sealed interface BrowsableRows {
    String name();

    <T> T ask(Workspace workspace, Function<RelationBrowser, T> question);

    List<ColumnProfile> profile(Workspace workspace);

    /** A table or a source of the project. */
    record OfCard(CardId id) implements BrowsableRows {
        @Override
        public String name() {
            return id.key().text();
        }

        @Override
        public <T> T ask(Workspace workspace, Function<RelationBrowser, T> question) {
            return workspace.listing(id, question);
        }

        @Override
        public List<ColumnProfile> profile(Workspace workspace) {
            return workspace.profile(id);
        }
    }

    /** Any table that a connection can see. */
    record OfTable(Name connection, ListedTable table) implements BrowsableRows {
        @Override
        public String name() {
            return table.sql();
        }

        @Override
        public <T> T ask(Workspace workspace, Function<RelationBrowser, T> question) {
            return workspace.browsing(browser -> question.apply(browser.rows(connection, table)));
        }

        @Override
        public List<ColumnProfile> profile(Workspace workspace) {
            return ask(workspace, RelationBrowser::profile);
        }
    }

    default Optional<ResolvedCard> card(ResolvedProject project) {
        return this instanceof OfCard card ? project.card(card.id()) : Optional.empty();
    }
}
