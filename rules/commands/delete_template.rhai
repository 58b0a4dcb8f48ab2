// Deletes a template, once the player has confirmed it.
if !confirm { refuse(`Are you sure you want to delete ${template}? Give confirm=true`); }
delete(template);
