package org.vaultwright.core.source;

import java.util.List;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedSource;

/** The finding that a source has a column which it lacked at its last load. */
public final class NewColumns {
    private static final String CODE = "SO030";

    private NewColumns() {}

    public static Finding finding(ResolvedSource source, Name column) {
        return Finding.warning(
                CODE,
                source.place().at("columns").at(column),
                "The source %s has gained the column %s since its last load. Add it to a satellite if its history should be kept.",
                source.name(),
                column);
    }

    public static boolean isAbout(Finding finding, Name column) {
        List<String> keys = finding.place().keys();
        return finding.code().equals(CODE) && Name.of(keys.get(keys.size() - 1)).equals(column);
    }
}
