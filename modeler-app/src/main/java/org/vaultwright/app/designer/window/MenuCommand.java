package org.vaultwright.app.designer.window;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.apache.commons.lang3.StringUtils;

/** An item of a menu, and the menus that lead to it. */
record MenuCommand(String path, MenuItem item) {
    static Stream<MenuCommand> in(String path, List<? extends MenuItem> items) {
        return items.stream()
                .filter(item -> item.isVisible() && !(item instanceof SeparatorMenuItem))
                .flatMap(item -> item instanceof Menu menu
                        ? in(
                                (path.isEmpty() ? "" : path + " › ")
                                        + (menu.isMnemonicParsing()
                                                ? menu.getText().replace("_", "")
                                                : menu.getText()),
                                menu.getItems())
                        : Stream.of(new MenuCommand(path, item)));
    }

    /** Whether its name or its menus hold every word. */
    boolean matches(String typed) {
        String words = (path + " " + item.getText()).toLowerCase(Locale.ROOT);
        return Stream.of(StringUtils.split(typed.toLowerCase(Locale.ROOT))).allMatch(words::contains);
    }

    boolean isPossible() {
        return Stream.<MenuItem>iterate(item, Objects::nonNull, MenuItem::getParentMenu)
                .noneMatch(MenuItem::isDisable);
    }

    Optional<String> keys() {
        return Optional.ofNullable(item.getAccelerator()).map(MenuCommand::spelled);
    }

    static String spelled(KeyCombination keys) {
        return keys.getDisplayText().replace("↵", "Enter").replace("⌦", "Delete");
    }
}
