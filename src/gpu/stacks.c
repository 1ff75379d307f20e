/* The life of stacks. */
#include "gpu/pack/stack.h"

#include "gpu/callback.h"

#include <stdlib.h>

sepglow_status create_inner_mask(sepglow_context *context, bool temporary, sepglow_mask **mask,
                                 sepglow_error *error)
{
    TRY(sepglow_mask_create(context, mask, error));
    (*mask)->temporary = temporary;
    return SEPGLOW_OK;
}

sepglow_status create_stack(sepglow_context *context, bool temporary, sepglow_stack **stack,
                            sepglow_error *error)
{
    sepglow_stack *made = calloc(1, sizeof *made);
    sepglow_status status =
        made ? create_inner_mask(context, temporary, &made->masks[0], error) : NO_MEMORY(error);
    if (status != SEPGLOW_OK) {
        free(made);
        *stack = NULL;
        return status;
    }
    made->context = context;
    made->temporary = temporary;
    made->next = context->stacks.first;
    if (made->next)
        made->next->previous = made;
    *stack = context->stacks.first = made;
    return SEPGLOW_OK;
}

sepglow_status sepglow_stack_create(sepglow_context *context, sepglow_stack **stack,
                                    sepglow_error *error)
{
    if (!stack)
        return INVALID(error, "stack is NULL");
    *stack = NULL;
    return context ? create_stack(context, false, stack, error) : INVALID(error, "context is NULL");
}

/* Those that were last asked for before this round. */
static void drop_pictures(sepglow_stack *stack, uint64_t round)
{
    for (struct prepared **link = &stack->pictures; *link;) {
        struct prepared *picture = *link;
        if (picture->digest && picture->round >= round) {
            link = &picture->next;
            continue;
        }
        *link = picture->next;
        sepglow_mask_destroy(picture->mask);
        free(picture);
    }
}

void sepglow_stack_destroy(sepglow_stack *stack)
{
    if (!stack || ignored_in_callback(stack->context, "sepglow_stack_destroy()", stack->masks[0]))
        return;
    drop_pictures(stack, UINT64_MAX);
    for (size_t i = 0; i < STACK_MASKS; i++)
        sepglow_mask_destroy(stack->masks[i]);
    *(stack->previous ? &stack->previous->next : &stack->context->stacks.first) = stack->next;
    if (stack->next)
        stack->next->previous = stack->previous;
    free(stack);
}

sepglow_status check_stacks(const sepglow_context *context, sepglow_stack *const *stacks,
                            size_t count, bool once, sepglow_error *error)
{
    if (count && !stacks)
        return INVALID(error, "stacks is NULL");
    for (size_t i = 0; i < count; i++) {
        if (!stacks[i] || stacks[i]->context != context)
            return INVALID(error, "stacks[%zu] is not a stack of this context", i);
        stacks[i]->marked = false;
    }
    for (size_t i = 0; i < count && once; i++) {
        if (stacks[i]->marked)
            return INVALID(error, "stacks[%zu] is in the batch twice", i);
        stacks[i]->marked = true;
    }
    return SEPGLOW_OK;
}

static void free_rooms(struct stacks *stacks)
{
    struct list_room *rooms[] = {&stacks->quads.items, &stacks->memos,        &stacks->stack_list,
                                 &stacks->mask_list,   &stacks->layer_masks,  &stacks->paintings,
                                 &stacks->ink,         &stacks->baked_layers, &stacks->surveys,
                                 &stacks->searches};
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        free_list_room(rooms[i]);
    free_arena(&stacks->quads.paints);
}

void trim_stacks(struct stacks *stacks)
{
    for (sepglow_stack *stack = stacks->first; stack; stack = stack->next)
        drop_pictures(stack, stacks->round);
    free_rooms(stacks);
}

void free_stacks(struct stacks *stacks)
{
    while (stacks->first)
        sepglow_stack_destroy(stacks->first);
    free_rooms(stacks);
}
