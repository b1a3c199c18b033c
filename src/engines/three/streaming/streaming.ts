// This folder is loaded when a View's scene first holds a tileset or a splat. Of the rest of the library it imports only
// types: bundlers would split off anything that it shared, and the first load would be two files.
export { findPending } from './findPending.js';
export { searchTiles } from './searchTiles.js';
export { contentsOf, listen } from './watch.js';
