/** Such as "1.3.0". generate.js writes it. */
export declare const version: string;
