"""What features' views share: access, errors, form fields, paging, rate limits and repeated posts."""
