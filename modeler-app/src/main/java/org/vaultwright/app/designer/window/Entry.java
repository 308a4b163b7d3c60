package org.vaultwright.app.designer.window;

import java.nio.file.Path;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.resolve.CardId;

/** One line of the project tree. Texts stand in for names, so that a change of letter case is a change. */
sealed interface Entry {
    String text();

    enum Section {
        PROJECT,
        LINKED_VAULT,
        SOURCES,
        CALENDARS,
        GROUPS,
        CONNECTIONS
    }

    record Heading(Section section, boolean open) implements Entry {
        @Override
        public String text() {
            return section.name().replace('_', ' ');
        }
    }

    record ModelFile(Path path, boolean faulty) implements Entry {
        @Override
        public String text() {
            return path.toString();
        }
    }

    /** A source or a calendar, or a table that the model in front can link. */
    record OfCard(String text, CardKind kind, CardId id, boolean linkable) implements Entry {}

    record OfGroup(String text) implements Entry {}

    record OfEnvironment(String text) implements Entry {}

    record OfConnection(String text, boolean open) implements Entry {}

    /** {@code sql} names it in a query. */
    record StoredTable(Name connection, String text, String sql) implements Entry {}

    record Remark(String text) implements Entry {}
}
