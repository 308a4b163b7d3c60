package org.vaultwright.app.designer.session;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The passwords that someone has written into a settings file. A copy of the file only points to them. */
record WrittenSecrets(List<String> values) {
    static final WrittenSecrets NONE = new WrittenSecrets(List.of());

    /** A secret's key, and a value that is no mere variable: quoted, or up to the next key or the end of its line. */
    private static final Pattern ENTRY = Pattern.compile(
            "(?im)(\\b[\\w.]*(?:pass|pwd|token|secret|credential|private_?key(?!_?file))[\\w.]*['\"]?:[ \\t]++)"
                    + "(?!['\"]?\\$\\{\\w+}|[{#])"
                    + "(\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^']|'')*+'|.+?(?=,\\s*[\\w.]+:\\s|[ }]*$))");

    private static final Pattern POINTER = Pattern.compile("<secret (-?\\d+)>");

    static WrittenSecrets in(String text) {
        return new WrittenSecrets(
                ENTRY.matcher(text).results().map(entry -> entry.group(2)).toList());
    }

    String withheldFrom(String text) {
        return ENTRY.matcher(text).replaceAll(entry -> "$1<secret " + values.indexOf(entry.group(2)) + ">");
    }

    /** A secret that isn't among these is left empty. */
    String restoredTo(String text) {
        return POINTER.matcher(text).replaceAll(pointer -> {
            int position = Integer.parseInt(pointer.group(1));
            return position < 0 || position >= values.size() ? "''" : Matcher.quoteReplacement(values.get(position));
        });
    }
}
