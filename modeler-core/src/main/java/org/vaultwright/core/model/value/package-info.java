/** What settings are made of, and how it is spelled: names, paths, types and times. It knows no card. */
package org.vaultwright.core.model.value;
