package org.vaultwright.app.designer.window;

import java.nio.file.Path;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.browse.ListedColumn;
import org.vaultwright.core.run.browse.ListedTable;

/** One line of the project tree. Texts stand in for names, so that a change of letter case is a change. */
sealed interface TreeEntry {
    String text();

    enum Section {
        PROJECT,
        LINKED_VAULT,
        SOURCES,
        CALENDARS,
        GROUPS,
        CONNECTIONS
    }

    record Heading(Section section, boolean open) implements TreeEntry {
        @Override
        public String text() {
            return section.name().replace('_', ' ');
        }
    }

    record ModelFile(Path path, boolean faulty) implements TreeEntry {
        @Override
        public String text() {
            return path.toString();
        }
    }

    /** A source or a calendar, or a table that the model in front can link. */
    record OfCard(String text, CardKind kind, CardId id, boolean linkable) implements TreeEntry {
        Place place() {
            return Place.of(id.file()).at(kind.section()).at(text);
        }
    }

    record OfGroup(String text) implements TreeEntry {}

    record OfEnvironment(String text) implements TreeEntry {}

    record OfConnection(String text, boolean open) implements TreeEntry {}

    record Schema(Name connection, String text, boolean open) implements TreeEntry {}

    record StoredTable(Name connection, ListedTable table, boolean open) implements TreeEntry {
        @Override
        public String text() {
            return table.name();
        }
    }

    record StoredColumn(ListedColumn column) implements TreeEntry {
        @Override
        public String text() {
            return column.name();
        }
    }

    record Remark(String text) implements TreeEntry {}
}
