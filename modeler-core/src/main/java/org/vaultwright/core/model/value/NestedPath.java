package org.vaultwright.core.model.value;

import java.util.List;
import java.util.regex.Pattern;

/** The way to a nested value: names parted by points. A name that holds a point stands in double quotes. */
public final class NestedPath {
    private static final Pattern STEP = Pattern.compile("\"[^\"]+\"|[^.\"]+");
    private static final Pattern WHOLE =
            Pattern.compile("(?:%1$s)(?:\\.(?:%1$s))*+".formatted("\"[^\"]+\"|[^.\"\\[\\]*$][^.\"\\[\\]*]*"));

    private NestedPath() {}

    public static boolean isValid(String path) {
        return WHOLE.matcher(path).matches();
    }

    /** None for an empty path. */
    public static List<Name> steps(String path) {
        return STEP.matcher(path)
                .results()
                .map(step -> Name.of(step.group().replace("\"", "")))
                .toList();
    }
}
