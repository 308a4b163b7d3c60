/**
 * What the Business Vault and the marts share. Their tables can be made again from the vault, so each is kept by a
 * {@link Fingerprint} of its definition: {@link KeptTable} where the model knows its columns, {@link KeptQuery} where
 * only its query does. {@link Inputs} finds what it reads, {@link Changes} the keys that need work, and {@link
 * TimelineQuery} turns rows into versions.
 */
package org.vaultwright.codegen.derived;
