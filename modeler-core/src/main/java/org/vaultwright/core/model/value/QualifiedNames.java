package org.vaultwright.core.model.value;

import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** Names of the form {@code model.table}, where the model goes by its file's name less the extension. */
public final class QualifiedNames {
    private QualifiedNames() {}

    public static Name of(Path model, Name card) {
        return Name.of(StringUtils.substringBeforeLast(model.getFileName().toString(), ".") + "." + card);
    }

    /** The name less its model, if it has one. */
    public static Name bare(Name name) {
        int dot = name.text().lastIndexOf('.');
        return dot < 0 ? name : Name.of(name.text().substring(dot + 1));
    }
}
