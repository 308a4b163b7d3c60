package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;

/** The columns of a source that make the key of a hub or a link. */
public sealed interface Feed {
    Name source();

    /** One column for each business key. */
    record OfHub(Name source, List<TypedColumn> keys, boolean caseSensitive) implements Feed {}

    /** One hub feed for each end, and one column for each dependent key. */
    record OfLink(Name source, List<OfHub> ends, List<TypedColumn> dependentKeys) implements Feed {}
}
