package org.vaultwright.core.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.RefMarks;

/**
 * Marks a setting that names other cards. Looking them up, following their renames and removals, and drawing the wires all
 * go by this. It stands on a {@link Name}, a list of them, or SQL with {@link RefMarks}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Refers {

    /** The kinds that it can name. With none, any table. */
    CardKind[] to() default {};

    Form as() default Form.NAME;

    WhenGone whenGone() default WhenGone.CLEARED;

    /** What its wire on the canvas stands for. With none, it has no wire. */
    ReferenceRole[] wire() default {};

    enum Form {
        NAME,
        /** {@code table.column} */
        COLUMN,
        /** {@code link}, or {@code link.end} */
        PATH_STEP
    }

    /** What becomes of it when the card that it names is removed. SQL always stays, since only its author can mend it. */
    enum WhenGone {
        /** It is unset, or leaves its list. */
        CLEARED,
        /** The record that has it leaves its list. */
        TAKES_ITS_ITEM,
        /** It stays for the check to find. */
        STAYS
    }
}
