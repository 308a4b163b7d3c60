package org.vaultwright.core.model;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.PathStep;
import org.vaultwright.core.model.value.RefMarks;

/**
 * One place where a card names another, as its setting {@link Refers declares} it.
 *
 * @param name that of the other card
 * @param setting the card's own setting in which it stands, however deep
 * @param owner the record that has it: the card, or an item of that setting
 * @param position of that item in its list
 */
public record CardReference(Refers declaration, Name name, String setting, Record owner, int position) {

    /** The components of a record that refer, or hold a record that does. Most do neither, and are never read. */
    private static final ClassValue<List<RecordComponent>> REFERRING = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
            return !type.isRecord()
                    ? List.of()
                    : RecordComponents.of(type).stream()
                            .filter(component -> component.isAnnotationPresent(Refers.class)
                                    || !get(itemType(component)).isEmpty())
                            .toList();
        }
    };

    /** In the order of its settings. They go by the names that it states, so an unfinished card has them too. */
    public static List<CardReference> allIn(Card card) {
        List<CardReference> found = new ArrayList<>();
        for (RecordComponent setting : referringIn(card)) {
            collect((Record) card, setting, setting.getName(), 0, found);
        }
        return found;
    }

    private static void collect(
            Record owner, RecordComponent component, String setting, int position, List<CardReference> found) {
        Refers declaration = component.getAnnotation(Refers.class);
        List<?> items = itemsOf(RecordComponents.value(owner, component));
        for (int index = 0; index < items.size(); index++) {
            Object item = items.get(index);
            if (declaration != null) {
                List<Name> names = item instanceof String sql
                        ? RefMarks.in(sql)
                        : cardIn((Name) item, declaration).stream().toList();
                names.forEach(name -> found.add(new CardReference(declaration, name, setting, owner, position)));
            } else {
                for (RecordComponent inner : referringIn(item)) {
                    collect((Record) item, inner, setting, index, found);
                }
            }
        }
    }

    public static List<RecordComponent> referringIn(Object owner) {
        return REFERRING.get(owner.getClass());
    }

    /** The card's name in a setting's value. */
    public static Optional<Name> cardIn(Name value, Refers declaration) {
        return switch (declaration.as()) {
            case NAME -> Optional.of(value);
            case COLUMN -> ColumnRef.parse(value.text()).map(ColumnRef::table);
            case PATH_STEP -> Optional.of(PathStep.of(value).link());
        };
    }

    /** The other card's entry in a layout. The kinds that one setting can name all share a set of names. */
    public Name layoutKey() {
        return declaration.to().length == 0 ? name : declaration.to()[0].layoutKey(name);
    }

    private static List<?> itemsOf(@Nullable Object value) {
        return value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
    }

    private static Class<?> itemType(RecordComponent component) {
        return component.getGenericType() instanceof ParameterizedType list
                        && list.getActualTypeArguments()[0] instanceof Class<?> item
                ? item
                : component.getType();
    }
}
