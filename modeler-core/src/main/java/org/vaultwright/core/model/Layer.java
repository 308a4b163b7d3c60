package org.vaultwright.core.model;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of model, in the order in which an update runs them. */
public enum Layer {
    VAULT(".hdv", "Data Vault"),
    BUSINESS(".hbv", "Business Vault"),
    DIMENSIONAL(".hdm", "Dimensional model");

    private final String extension;
    private final String label;

    Layer(String extension, String label) {
        this.extension = extension;
        this.label = label;
    }

    public static Optional<Layer> of(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(layer -> name.endsWith(layer.extension))
                .findFirst();
    }

    public String extension() {
        return extension;
    }

    public String label() {
        return label;
    }

    public Model blank() {
        return switch (this) {
            case VAULT -> VaultModel.BLANK;
            case BUSINESS -> BusinessModel.BLANK;
            case DIMENSIONAL -> DimensionalModel.BLANK;
        };
    }
}
