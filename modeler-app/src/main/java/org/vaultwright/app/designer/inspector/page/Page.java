package org.vaultwright.app.designer.inspector.page;

import java.util.List;
import org.vaultwright.app.designer.inspector.form.Field;

/** One tab of the inspector. */
public record Page(String title, List<Field> fields) {
    static Page of(String title, Field... fields) {
        return new Page(title, List.of(fields));
    }
}
