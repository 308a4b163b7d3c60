package org.vaultwright.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A file's text with {@code \n} for every line end, and what it takes to write it back as it was saved.
 *
 * @param hasMark whether it starts with a byte order mark
 */
record FileText(String text, boolean hasMark, boolean crlf) {
    private static final String MARK = "\uFEFF";

    static FileText of(String saved) {
        boolean hasMark = saved.startsWith(MARK);
        return new FileText(
                saved.substring(hasMark ? 1 : 0).replace("\r\n", "\n").replace('\r', '\n'),
                hasMark,
                saved.contains("\r\n"));
    }

    FileText with(String edited) {
        return new FileText(of(edited).text(), hasMark, crlf);
    }

    byte[] bytes() {
        return ((hasMark ? MARK : "") + (crlf ? text.replace("\n", "\r\n") : text)).getBytes(UTF_8);
    }
}
