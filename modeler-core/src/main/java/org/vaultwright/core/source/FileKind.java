package org.vaultwright.core.source;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a file is, going by its name. */
public enum FileKind {
    DELIMITED("csv", "tsv", "tab", "txt", "psv"),
    JSON("json", "jsonl", "ndjson"),
    PARQUET("parquet"),
    WORKBOOK("xlsx", "xlsm");

    private final Pattern name;

    FileKind(String... extensions) {
        this.name = Pattern.compile("(?is).*\\.(" + String.join("|", extensions) + ")(\\.gz)?");
    }

    /** A name with any other ending is taken for delimited text. */
    public static FileKind of(String fileName) {
        return known(fileName).orElse(DELIMITED);
    }

    static Optional<FileKind> known(String fileName) {
        return Stream.of(values())
                .filter(kind -> kind.name.matcher(fileName).matches())
                .findFirst();
    }
}
