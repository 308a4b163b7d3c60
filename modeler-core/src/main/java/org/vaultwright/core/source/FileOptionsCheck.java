package org.vaultwright.core.source;

import java.nio.charset.Charset;
import java.nio.charset.IllegalCharsetNameException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.resolved.ResolvedSource;

/** The options of a file source must make sense before any file is opened. */
final class FileOptionsCheck {
    private FileOptionsCheck() {}

    static void require(ResolvedSource source) {
        CsvOptions csv = source.card().csv();
        String fileName = source.card().loadDate().fileName();
        List<Finding> findings = new ArrayList<>();
        if (StringUtils.containsAny(csv.delimiter(), '"', '\r', '\n')) {
            findings.add(wrong(source, "csv", "delimiter", csv.delimiter(), "It can hold no quote and no line end"));
        }
        if (!isSign(csv.quote().equalsIgnoreCase("none") ? "" : csv.quote(), csv)) {
            findings.add(
                    wrong(source, "csv", "quote", csv.quote(), "Give one character that is no delimiter, or none"));
        }
        if (!isSign(csv.escape(), csv)) {
            findings.add(wrong(
                    source, "csv", "escape", csv.escape(), "Give one character that is no delimiter, such as \\"));
        }
        if (!isEncoding(csv.encoding().strip())) {
            findings.add(
                    wrong(source, "csv", "encoding", csv.encoding(), "Name one such as UTF-8, UTF-16 or windows-1252"));
        }
        if (!List.of("", ".", ",").contains(csv.decimalMark())) {
            findings.add(wrong(source, "csv", "decimalMark", csv.decimalMark(), "Give \".\" or \",\""));
        }
        if (!csv.dateFormat().isEmpty()
                && DatePattern.parse(csv.dateFormat())
                        .filter(pattern -> pattern.hasDay() && pattern.hasClearHours())
                        .isEmpty()) {
            findings.add(wrong(
                    source,
                    "csv",
                    "dateFormat",
                    csv.dateFormat(),
                    "Give a day, a month and a year, as in dd/MM/yyyy HH:mm (MM is the month, mm the minute)"));
        }
        if (!fileName.isEmpty()
                && DatePattern.parse(fileName)
                        .filter(DatePattern::hasClearHours)
                        .isEmpty()) {
            findings.add(
                    wrong(
                            source,
                            "loadDate",
                            "fileName",
                            fileName,
                            "Give the date's pattern alone, as in yyyyMMdd or yyyy-MM-dd_HHmm (MM is the month, mm the minute)"));
        }
        if (!findings.isEmpty()) {
            throw new UnreadableSource(findings, List.of());
        }
    }

    private static boolean isSign(String setting, CsvOptions csv) {
        return setting.isEmpty()
                || (setting.matches("[^,;|\\s]") && !csv.delimiter().contains(setting));
    }

    private static boolean isEncoding(String name) {
        try {
            return Charset.isSupported(name);
        } catch (IllegalCharsetNameException e) {
            return false;
        }
    }

    private static Finding wrong(ResolvedSource source, String section, String option, String value, String advice) {
        return Finding.error(
                "SO004",
                source.place().at(section).at(option),
                "'%s' is no %s for the source %s. %s.",
                value,
                option,
                source.name(),
                advice);
    }
}
