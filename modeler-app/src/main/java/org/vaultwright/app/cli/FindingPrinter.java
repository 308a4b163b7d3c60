package org.vaultwright.app.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;

/** How the commands print findings. */
final class FindingPrinter {
    private FindingPrinter() {}

    record Entry(
            String severity,
            String code,
            String file,
            int line,
            @Nullable String object,
            String message) {}

    /** In the form that editors and build servers turn into a link. */
    static String line(Finding finding) {
        Entry entry = entry(finding);
        String place = entry.line() == 0 ? entry.file() : entry.file() + ":" + entry.line();
        String object = entry.object() == null ? "" : " (" + Terminal.printable(entry.object()) + ")";
        return "%s: %s %s%s: %s"
                .formatted(
                        place,
                        entry.severity(),
                        entry.code(),
                        object,
                        entry.message().replaceAll("[\\p{Cc}&&[^\n]]", "\ufffd"));
    }

    static List<Entry> json(List<Finding> findings) {
        return findings.stream().map(FindingPrinter::entry).toList();
    }

    private static Entry entry(Finding finding) {
        Place place = finding.place();
        return new Entry(
                EnumSpelling.of(finding.severity()),
                finding.code(),
                JsonPrinter.file(place.file()),
                finding.line(),
                place.object().map(Name::text).orElse(null),
                finding.message());
    }
}
