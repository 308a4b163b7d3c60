package org.vaultwright.core.file;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

/** A small project whose files use every style of YAML. */
public final class Library {
    public static final Path VAULT = Path.of("library.hdv");
    public static final Path BUSINESS = Path.of("business", "library.hbv");
    public static final Path MARTS = Path.of("library.hdm");
    public static final ProjectFiles FILES = ProjectFiles.read(folder());

    private Library() {}

    public static <C extends Card> C card(Project project, Path file, Class<C> kind, String layoutKey) {
        return kind.cast(
                project.model(file).orElseThrow().card(Name.of(layoutKey)).orElseThrow());
    }

    public static <C extends Card> ProjectFiles edit(
            ProjectFiles files, Path file, Class<C> kind, String layoutKey, UnaryOperator<C> change) {
        Project project = files.project();
        return files.with(project.withModel(
                file, project.model(file).orElseThrow().withCard(change.apply(card(project, file, kind, layoutKey)))));
    }

    private static Path folder() {
        try {
            return Path.of(Library.class.getResource("library").toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
