package org.vaultwright.app.designer.panel;

import java.util.Locale;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Region;
import org.controlsfx.control.SegmentedButton;
import org.vaultwright.core.model.value.EnumSpelling;

/** A few views side by side, of which exactly one is chosen. */
public final class ViewSwitch<E extends Enum<E>> extends SegmentedButton {
    private final ObjectProperty<E> chosen;

    /** Each button's id is the prefix and its view's name. */
    public ViewSwitch(String idPrefix, E first) {
        chosen = new SimpleObjectProperty<>(first);
        setMinWidth(Region.USE_PREF_SIZE);
        for (E view : first.getDeclaringClass().getEnumConstants()) {
            String words = EnumSpelling.of(view).replace('-', ' ');
            ToggleButton button = new ToggleButton(words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1));
            button.setId(idPrefix + EnumSpelling.of(view));
            button.setSelected(view == first);
            button.setOnAction(event -> button.setSelected(true));
            button.selectedProperty().addListener((property, before, selected) -> {
                if (selected) {
                    chosen.set(view);
                }
            });
            chosen.addListener((property, before, now) -> button.setSelected(now == view));
            getButtons().add(button);
        }
    }

    public ObjectProperty<E> chosenProperty() {
        return chosen;
    }
}
