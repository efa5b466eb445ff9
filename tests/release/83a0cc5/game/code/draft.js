export const DRAFTS = [{ par: 9, rows: ["#####", "#@$.#", "#####"] }];
