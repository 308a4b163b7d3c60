package org.vaultwright.core.sample;

import java.io.IOException;
import java.nio.file.Path;
import org.vaultwright.core.model.value.EnumSpelling;

/** A project that ships inside the product. */
public enum Sample {
    RETAIL("Customers and orders from three systems, merged into one history."),
    FLIGHTS("A vault and a star over real US flights and airports."),
    SNAPSHOTS("The history of a source without hubs, in a few rows.");

    private final String description;

    Sample(String description) {
        this.description = description;
    }

    /** The name of its folder under {@code samples}. */
    public String folder() {
        return EnumSpelling.of(this);
    }

    public String description() {
        return description;
    }

    /** Copies it to a folder that is made if need be. No file is ever overwritten. */
    public void copyTo(Path destination) throws IOException {
        ProjectTemplates.copy("samples/" + folder(), destination);
    }
}
